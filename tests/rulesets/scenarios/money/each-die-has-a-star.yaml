# The dice show 1 to 5 and A to E, and the sixth face of each is a star.
rules: official
players: [Ann, Bo]
turns: 0
expect:
  - number_die.faces == [1, 2, 3, 4, 5, star]
  - letter_die.faces == [A, B, C, D, E, star]
