# A takeover replaces the rent: you pay the card's worth to its owner, who is not asked.
rules: [official, ./position.rules, ./ledger.rules]
players: [Ann, Bo, Cy]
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
  - B3.owner == Ann and B4.owner == Bo
  - Ann.cash == $970,000 and Bo.cash == $1,030,000
  - moved == [B3] and paid_in == $0
  - used == ["take_over", "land"]
