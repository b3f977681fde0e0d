# Exactly the price is enough to buy a Sun.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, D2, $30,000)
  Ann.cash = $20,000
dice: [2, D]
answers:
  Ann:
    want_sun: yes
turns: 1
expect:
  - D2.sun and Ann.cash == $0
