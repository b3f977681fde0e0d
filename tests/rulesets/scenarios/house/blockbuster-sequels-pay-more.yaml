# A Sun doubles $40,000 as usual, and the rent is then half as much again.
# Round 1, which is free of rent, passes without event.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
set:
  golden_suns: 0
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(A1, Bo)
  A1.sun = yes
dice: [1, A, 1, A, 1, A]
turns: 3
expect:
  - Ann.cash == $750,000 - $120,000
