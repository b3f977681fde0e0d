# A deal is between players who are still in the game.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
  Cy.out = yes
dice: [3, C]
answers:
  Ann:
    offer: Cy give A1
    want_card: no
turns: 1
expect_error: Ann cannot answer `offer`
