# While any card is face down there are no takeovers.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
  transfer_card(E5, none)
dice: [star, B]
answers:
  Ann:
    choose_space: B3
turns: 1
expect:
  - B3.owner == Bo and Ann.cash == $950,000
