# A player who is short can borrow on the spot.
rules: loans
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
  Ann.cash = $0
dice: [3, C]
answers:
  Ann:
    borrow: [pass, "$40,000"]
turns: 1
expect:
  - not Ann.out and Ann.cash == $0 and Ann.owes_bank == $48,000
  - Bo.cash == $1,040,000
