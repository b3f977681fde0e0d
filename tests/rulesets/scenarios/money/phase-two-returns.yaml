# Phase 2 returns as soon as the sold card is bought again.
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
dice: [3, B, 2, B, star, B]
answers:
  Bo:
    want_card: yes
  Cy:
    choose_space: B2
    want_takeover: yes
turns: 3
expect:
  - phase == open_market and B2.owner == Cy
