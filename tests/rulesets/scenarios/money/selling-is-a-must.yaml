# A player who can raise the money must sell.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $5,000
dice: [3, C]
answers:
  Ann:
    sell: pass
turns: 1
expect_error: Ann cannot answer `sell`
