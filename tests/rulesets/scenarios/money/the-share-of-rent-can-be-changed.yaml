# The rent adds up the `card_rent` of each card in the set.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  card_rent: $3,000
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Bo, C4, $10,000)
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $994,000
