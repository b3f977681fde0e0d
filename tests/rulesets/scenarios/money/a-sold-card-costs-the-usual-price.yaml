# A sold card can be bought again for $10,000.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $15,000
dice: [3, C, 1, A]
answers:
  Ann:
    sell: card A1
  Bo:
    want_card: yes
turns: 2
expect:
  - A1.owner == Bo and Bo.cash == $1,030,000
