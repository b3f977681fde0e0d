# A cut counts towards covering the debt.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $10,000)
  Ann.cash = $5,000
dice: [3, C]
answers:
  Ann:
    accept: yes
  Bo:
    offer: [pass, "Ann give $35,000 off for A1"]
turns: 1
expect:
  - not Ann.out and A1.owner == Bo and Bo.cash == $1,005,000
