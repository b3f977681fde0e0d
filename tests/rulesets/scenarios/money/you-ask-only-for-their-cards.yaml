# You cannot ask for a third player's card.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: Cy for E5
    want_card: no
turns: 1
expect_error: Ann cannot answer `offer`
