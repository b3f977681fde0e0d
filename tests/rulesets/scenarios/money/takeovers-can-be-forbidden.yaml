# A takeover is offered only if `may_take_over` allows it.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
set:
  may_take_over: no
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
dice: [star, B]
answers:
  Ann:
    choose_space: B3
turns: 1
expect:
  - B3.owner == Bo
