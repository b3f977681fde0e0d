# The game ends when round 30 has been played: all 60 throws are used, and no more.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
set:
  golden_suns: 0
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(A1, Ann)
  E5.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(E5, Bo)
dice: [1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E,
  1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E,
  1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E,
  1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E,
  1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E,
  1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E]
expect:
  - round == 31
