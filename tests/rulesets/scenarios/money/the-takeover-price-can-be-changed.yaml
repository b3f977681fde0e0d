# A takeover costs whatever `takeover_price` says.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
set:
  takeover_price: $7,000
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
dice: [star, B]
answers:
  Ann:
    choose_space: B3
    want_takeover: yes
turns: 1
expect:
  - Ann.cash == $993,000 and Bo.cash == $1,007,000
