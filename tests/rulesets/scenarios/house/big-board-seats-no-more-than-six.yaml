# Seven are too many.
rules: big-board
players: [Ann, Bo, Cy, Di, Ed, Flo, Gus]
given: |
  current = Ann
turns: 0
expect_error: 2 to 6
