# Bo has less cash, but with his card the greater net worth.
rules: short-game
players: [Ann, Bo]
set:
  golden_suns: 0
given: |
  current = Ann
  for space in board:
      transfer_card(space, none)
  A1.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(A1, Ann)
  E5.card = first(each.card for each in board if each.card.value == $50,000)
  transfer_card(E5, Bo)
  Bo.cash = $990,000
dice: [1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E,
  1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E,
  1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E, 1, A, 5, E]
expect:
  - Ann.score == $1,010,000 and Bo.score == $1,040,000
