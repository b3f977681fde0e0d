# A card that touches none of yours cannot be taken over.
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
    choose_space: B4
turns: 1
expect:
  - B4.owner == Bo and Ann.cash == $950,000
