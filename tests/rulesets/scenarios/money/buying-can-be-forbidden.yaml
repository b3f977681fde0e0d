# A card is offered only if `may_buy_card` allows it.
rules: official
players: [Ann, Bo]
set:
  may_buy_card: no
given: |
  current = Ann
dice: [1, C]
turns: 1
expect:
  - C1.owner == none
