# You cannot sell things to buy a Sun.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, D2, $30,000)
  Ann.cash = $19,999
dice: [2, D]
turns: 1
expect:
  - not D2.sun and Ann.cash == $19,999
