# A card with a Sun is not offered another.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, D2, $30,000)
  D2.sun = yes
dice: [2, D]
turns: 1
expect:
  - Ann.cash == $1,000,000 and suns_left == 5
