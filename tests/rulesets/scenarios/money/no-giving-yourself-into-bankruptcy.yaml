# A debtor may not give away what the debt needs.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  Ann.cash = $50,000
dice: [3, C]
answers:
  Ann:
    offer: [pass, "Cy give $10,001"]
turns: 1
expect_error: Ann cannot answer `offer`
