# Free landings from Bo are no use on Cy's cards.
rules: immunity
players: [Ann, Bo, Cy]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Cy)
  Ann.free_landings[Bo] = 1
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $960,000 and Ann.free_landings[Bo] == 1
