# Everyone starts with $1,000,000 and no cards.
rules: official
players: [Ann, Bo, Cy, Di]
turns: 0
expect:
  - all(player.cash == $1,000,000 for player in players)
  - all(count(cards_of(player)) == 0 for player in players)
