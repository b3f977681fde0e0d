# A debtor who cannot cover the debt may not give a card away.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $10,000)
  Ann.cash = $5,000
dice: [3, C]
answers:
  Ann:
    offer: [pass, Cy give A1]
turns: 1
expect_error: Ann cannot answer `offer`
