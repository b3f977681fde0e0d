# A Sun is offered only if `may_buy_sun` allows it.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  may_buy_sun: no
given: |
  current = Ann
  own(Ann, D2, $30,000)
dice: [2, D]
turns: 1
expect:
  - not D2.sun
