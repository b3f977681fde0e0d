# Cards on opposite edges are not connected.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, A5, $10,000)
  own(Bo, A1, $20,000)
  own(Bo, B1, $30,000)
  own(Bo, E5, $40,000)
dice: [5, A]
turns: 1
expect:
  - Ann.cash == $990,000
