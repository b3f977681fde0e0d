# Once a debt is paid, there is nothing to cut.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
answers:
  Bo:
    offer: [pass, pass, "Ann give $5,000 off"]
turns: 2
expect_error: Bo cannot answer `offer`
