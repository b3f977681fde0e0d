# A player short of the price is not offered a takeover.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
set:
  rent: $1,000
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
  Ann.cash = $29,999
dice: [star, B]
answers:
  Ann:
    choose_space: B3
turns: 1
expect:
  - B3.owner == Bo and Ann.cash == $28,999
