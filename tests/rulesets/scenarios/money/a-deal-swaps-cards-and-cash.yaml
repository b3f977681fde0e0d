# Each side gives cards and cash, in phase 1 too, and Suns go along.
rules: [official, ./position.rules, ./ledger.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
  A1.sun = yes
  E5.sun = yes
dice: [3, C]
answers:
  Ann:
    offer: Bo give A1 $25,000 for E5
    want_card: no
  Bo:
    accept: yes
turns: 1
expect:
  - A1.owner == Bo and E5.owner == Ann and A1.sun and E5.sun
  - Ann.cash == $975,000 and Bo.cash == $1,025,000
  - count(moved) == 2 and "make_deal" in used
