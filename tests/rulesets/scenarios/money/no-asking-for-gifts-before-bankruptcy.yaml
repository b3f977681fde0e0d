# Nor may anyone ask such a debtor for their cash.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $10,000)
  Ann.cash = $5,000
dice: [3, C]
answers:
  Cy:
    offer: [pass, "Ann for $5,000"]
turns: 1
expect_error: Cy cannot answer `offer`
