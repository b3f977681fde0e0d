# A card that the player cannot afford is auctioned too.
rules: auctions
players: [Ann, Bo]
given: |
  current = Ann
  Ann.cash = $0
dice: [2, B]
answers:
  Bo:
    bid: $1,000
turns: 1
expect:
  - B2.owner == Bo and Bo.cash == $999,000
