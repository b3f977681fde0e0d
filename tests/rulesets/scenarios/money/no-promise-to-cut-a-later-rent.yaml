# Only a debt that is open can be cut.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: Bo give $5,000 off
    want_card: no
turns: 1
expect_error: Ann cannot answer `offer`
