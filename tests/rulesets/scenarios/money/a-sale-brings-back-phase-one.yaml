# A card sold to the bank makes it phase 1 again.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
  Ann.cash = $40,000
dice: [3, B, 2, B]
answers:
  Bo:
    want_card: no
turns: 2
expect:
  - phase == buying and B2.owner == none
