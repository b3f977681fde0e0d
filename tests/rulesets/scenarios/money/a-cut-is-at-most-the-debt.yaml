# A debt cannot be cut below nothing.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
answers:
  Bo:
    offer: [pass, "Ann give $40,001 off"]
turns: 1
expect_error: Bo cannot answer `offer`
