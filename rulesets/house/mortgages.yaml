# Ann mortgages a $40,000 card for $20,000, and Bo lands on it for nothing.
# She repays $22,000, and the next time Bo owes the full rent.
rules: mortgages
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Ann)
dice: [1, A, 3, C, 1, A, 3, C]
answers:
  Ann:
    mortgage: C3
    repay: [pass, C3]
    want_card: [no, no]
turns: 4
expect:
  - C3.mortgage == $0
  - Ann.cash == $1,000,000 + $20,000 - $22,000 + $40,000
  - Bo.cash == $960,000
