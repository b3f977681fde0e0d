# A deal is between two players.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: Ann give A1
    want_card: no
turns: 1
expect_error: Ann cannot answer `offer`
