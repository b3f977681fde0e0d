# If all bid $0 the card stays face down.
rules: auctions
players: [Ann, Bo]
given: |
  current = Ann
dice: [2, B]
answers:
  Ann:
    want_card: no
    bid: $0
  Bo:
    bid: $0
turns: 1
expect:
  - B2.owner == none
