# Only the mortgaged card of a set stops earning.
rules: mortgages
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
  C4.card = first(each.card for each in board if each.card.value == $30,000)
  transfer_card(C4, Bo)
  C3.mortgage = $20,000
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $970,000
