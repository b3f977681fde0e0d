# A Sun sells alone for its card's printed value, and returns to the reserve.
rules: [official, ./position.rules, ./ledger.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $25,000
  A3.sun = yes
dice: [3, C]
answers:
  Ann:
    sell: sun A3
turns: 1
expect:
  - Ann.cash == $5,000 and A3.owner == Ann
  - not A3.sun and suns_left == 6
  - paid_out == $20,000 and "sell_sun" in used
