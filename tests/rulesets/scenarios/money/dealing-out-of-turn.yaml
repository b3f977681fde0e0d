# Two players may deal when it is the turn of neither.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    want_card: no
  Bo:
    accept: yes
  Cy:
    offer: Bo give $60,000 for E5
turns: 1
expect:
  - E5.owner == Cy and Bo.cash == $1,060,000
