# Once everyone has passed in a row, no one is asked again.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: [pass, Bo give A1]
    want_card: no
turns: 1
expect_error: Ann was not asked `offer`
