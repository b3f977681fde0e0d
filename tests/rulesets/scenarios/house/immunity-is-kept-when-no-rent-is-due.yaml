# A free landing is not used up on a card that earns nothing.
rules: [immunity, mortgages]
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
  C3.mortgage = $20,000
  Ann.free_landings[Bo] = 1
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $1,000,000 and Ann.free_landings[Bo] == 1
