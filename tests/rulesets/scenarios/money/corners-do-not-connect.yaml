# Cards connect along edges, not at corners.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Bo, D4, $10,000)
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $960,000
