# You cannot sell things to buy a card.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  Ann.cash = $9,999
  own(Ann, A1, $50,000)
dice: [1, C]
turns: 1
expect:
  - C1.owner == none and Ann.cash == $9,999
