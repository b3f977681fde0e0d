# Each player starts with three cards and all their cash.
rules: short-game
players: [Ann, Bo, Cy, Di]
given: |
  current = Ann
turns: 0
expect:
  - all(count(cards_of(player)) == 3 and player.cash == $1,000,000 for player in players)
