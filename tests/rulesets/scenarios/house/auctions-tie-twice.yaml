# A tied throw is thrown again, and whoever passed on the card can still win it.
rules: auctions
players: [Ann, Bo]
given: |
  current = Ann
dice: [2, B, 3, 3, star, 5]
answers:
  Ann:
    want_card: no
    bid: $1
  Bo:
    bid: $1
turns: 1
expect:
  - B2.owner == Ann and Ann.cash == $999,999
