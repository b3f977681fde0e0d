# The bank pays `sale_price` for a card and `sun_sale_price` for a Sun.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  sale_price: $8,000
  sun_sale_price: $3,000
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $30,000
  A1.sun = yes
dice: [3, C]
answers:
  Ann:
    sell: [sun A1, card A3]
turns: 1
expect:
  - Ann.cash == $1,000
