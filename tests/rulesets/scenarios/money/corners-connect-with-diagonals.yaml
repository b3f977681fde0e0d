# With `diagonals`, cards connect at their corners too.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  diagonals: yes
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Bo, D4, $10,000)
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $950,000
