# No one can bid more than they have.
rules: auctions
players: [Ann, Bo]
given: |
  current = Ann
  Bo.cash = $500
dice: [2, B]
answers:
  Ann:
    want_card: no
    bid: $0
  Bo:
    bid: $501
turns: 1
expect_error: Bo cannot answer `bid`
