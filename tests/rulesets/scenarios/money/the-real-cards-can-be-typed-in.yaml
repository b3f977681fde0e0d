# Someone who owns the box can type its cards into a variant.
rules: [official, ./own-cards.rules]
players: [Ann, Bo]
turns: 0
expect:
  - all(space.card.value == $70,000 for space in board)
  - any(space.card.title == "Reel 25" for space in board)
