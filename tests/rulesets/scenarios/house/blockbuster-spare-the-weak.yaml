# An owner of two cards cannot be taken over, so the rent is due.
# Round 1, which is free of rent, passes without event.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo, Cy]
set:
  golden_suns: 0
given: |
  current = Ann
  B2.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(B2, Ann)
  B3.card = first(each.card for each in board if each.card.value == $30,000)
  transfer_card(B3, Bo)
  B4.card = first(each.card for each in board if each.card.value == $20,000)
  transfer_card(B4, Bo)
  for space in board:
      if space.owner == none:
          transfer_card(space, Cy)
dice: [5, E, 5, E, 5, E, 3, star]
answers:
  Ann:
    choose_space: B3
turns: 4
expect:
  - B3.owner == Bo and Ann.cash == $700,000
