# One player's star allows the next player no takeover.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
dice: [star, B, 2, B]
answers:
  Ann:
    choose_space: B3
    want_takeover: no
turns: 2
expect:
  - B2.owner == Ann and Bo.cash == $1,040,000
