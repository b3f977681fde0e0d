# 25 different cards lie face down, one to a space, and no one has seen them.
rules: official
players: [Ann, Bo]
turns: 0
expect:
  - count(board) == 25
  - all(space.owner == none and not space.sun for space in board)
  - not any(seen(space.card, player) for space in board for player in players)
  - all(count(other for other in board if other.card.title == space.card.title) == 1 for space in board)
