# A deal is all or nothing.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: Bo give A1 $25,000 for E5
    want_card: no
  Bo:
    accept: no
turns: 1
expect:
  - A1.owner == Ann and E5.owner == Bo
  - Ann.cash == $1,000,000 and Bo.cash == $1,000,000
