# The cards are worth $10,000 to $50,000, five of each.
rules: official
players: [Ann, Bo]
turns: 0
expect:
  - count(space for space in board if space.card.value == $10,000) == 5
  - count(space for space in board if space.card.value == $20,000) == 5
  - count(space for space in board if space.card.value == $30,000) == 5
  - count(space for space in board if space.card.value == $40,000) == 5
  - count(space for space in board if space.card.value == $50,000) == 5
