# A card takes its Sun along, and both are paid for.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $5,000
  A1.sun = yes
dice: [3, C]
answers:
  Ann:
    sell: card A1
turns: 1
expect:
  - Ann.cash == $25,000
  - A1.owner == none and not A1.sun and suns_left == 6
