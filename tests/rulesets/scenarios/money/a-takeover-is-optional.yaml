# If you do not take over, you pay the rent.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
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
    want_takeover: no
turns: 1
expect:
  - B3.owner == Bo and Ann.cash == $950,000
