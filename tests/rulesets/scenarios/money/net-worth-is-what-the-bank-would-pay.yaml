# Net worth is cash, plus what the bank would pay for cards and Suns.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  A1.sun = yes
turns: 0
expect:
  - sale_price(A1) == $30,000 and sun_sale_price(A1) == $30,000
  - net_worth(Ann) == $1,090,000 and Ann.score == $1,090,000
