# Ann pays for a card and Bo for a Sun. Ann lands on C3 and wins both payments.
rules: jackpot
players: [Ann, Bo]
given: |
  current = Ann
  E5.card = first(each.card for each in board if each.card.value == $20,000)
  transfer_card(E5, Bo)
dice: [1, A, 5, E, 3, C]
answers:
  Ann:
    want_card: [yes, no]
  Bo:
    want_sun: yes
turns: 3
expect:
  - Ann.cash == $1,000,000 - $10,000 + $30,000
  - Bo.cash == $980,000
  - jackpot == $0
