# Rows are A to E, and columns 1 to 5.
rules: official
players: [Ann, Bo]
turns: 0
expect:
  - A5.row == A and A5.column == 5
  - E1.row == E and E1.column == 1
  - first(board) == A1 and first(reversed(board)) == E5
