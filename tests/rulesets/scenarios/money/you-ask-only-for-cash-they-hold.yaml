# You cannot ask for more cash than the other side holds.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
  Bo.cash = $5,000
dice: [3, C]
answers:
  Ann:
    offer: Bo give A1 for $5,001
    want_card: no
turns: 1
expect_error: Ann cannot answer `offer`
