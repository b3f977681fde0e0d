# A bankrupt's card goes back to the bank free of its mortgage.
rules: mortgages
players: [Ann, Bo, Cy]
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(A1, Ann)
  A1.mortgage = $20,000
  C3.card = first(each.card for each in board if each.card.value == $30,000)
  transfer_card(C3, Bo)
  Ann.cash = $0
dice: [3, C]
turns: 1
expect:
  - Ann.out and A1.owner == none and A1.mortgage == $0
