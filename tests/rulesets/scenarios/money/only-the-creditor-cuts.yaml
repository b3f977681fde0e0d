# A third player cannot cut the debt.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
answers:
  Cy:
    offer: [pass, "Ann give $5,000 off"]
turns: 1
expect_error: Cy cannot answer `offer`
