# The debtor cannot ask a third player for a cut.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
answers:
  Ann:
    offer: [pass, "Cy for $5,000 off"]
turns: 1
expect_error: Ann cannot answer `offer`
