# You cannot give more cash than you hold.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
  Ann.cash = $5,000
dice: [3, C]
answers:
  Ann:
    offer: Bo give $5,001 for E5
    want_card: no
turns: 1
expect_error: Ann cannot answer `offer`
