# A Sun doubles the worth of its own card, not of the set.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Bo, C4, $10,000)
  C4.sun = yes
dice: [3, C]
turns: 1
expect:
  - worth(C4) == $20,000 and worth(C3) == $40,000
  - card_rent(C4) == $20,000 and rent(Ann, C3) == $60,000
  - Ann.cash == $940,000
