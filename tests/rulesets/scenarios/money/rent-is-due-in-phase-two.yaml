# Without a star there is no takeover, and the rent is due.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
dice: [3, B]
turns: 1
expect:
  - phase == open_market
  - Ann.cash == $950,000 and B3.owner == Bo
