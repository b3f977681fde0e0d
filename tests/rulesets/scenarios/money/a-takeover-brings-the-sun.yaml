# A Sun doubles the price of a takeover, and comes along.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
  B3.sun = yes
dice: [star, B]
answers:
  Ann:
    choose_space: B3
    want_takeover: yes
turns: 1
expect:
  - B3.owner == Ann and B3.sun
  - Ann.cash == $940,000 and Bo.cash == $1,060,000
