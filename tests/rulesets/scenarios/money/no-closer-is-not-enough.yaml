# Selling at the bank's price brings a doomed debtor no closer, so it is not allowed.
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
    offer: [pass, "Cy give A1 for $10,000"]
turns: 1
expect_error: Ann cannot answer `offer`
