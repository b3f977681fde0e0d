# Each is dealt three cards for nothing, and stays at home on one of them until the game ends.
# All 30 throws are used, and round 16 is never played.
rules: short-game
players: [Ann, Bo]
set:
  golden_suns: 0
given: |
  current = Ann
dice: [1, D, 1, B, 1, D, 1, B, 1, D, 1, B, 1, D, 1, B, 1, D, 1, B,
  1, D, 1, B, 1, D, 1, B, 1, D, 1, B, 1, D, 1, B, 1, D, 1, B,
  1, D, 1, B, 1, D, 1, B, 1, D, 1, B, 1, D, 1, B, 1, D, 1, B]
expect:
  - round == 16
  - all(count(cards_of(player)) == 3 and player.cash == $1,000,000 for player in players)
  - all(p.score == $1,000,000 + sum(s.card.value for s in cards_of(p)) for p in players)
