# Meeting at a corner does not allow a takeover.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
dice: [star, C]
answers:
  Ann:
    choose_space: C1
turns: 1
expect:
  - C1.owner == Bo and Ann.cash == $950,000
