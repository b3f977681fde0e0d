# The bank pays only the other half for a mortgaged card, and clears the mortgage.
rules: mortgages
players: [Ann, Bo]
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(A1, Ann)
  A1.mortgage = $20,000
  C3.card = first(each.card for each in board if each.card.value == $20,000)
  transfer_card(C3, Bo)
  Ann.cash = $0
dice: [3, C]
turns: 1
expect:
  - A1.owner == none and A1.mortgage == $0
  - not Ann.out and Ann.cash == $0
