# A debtor's troubles do not limit deals between the others.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $10,000)
  Ann.cash = $5,000
dice: [3, C]
answers:
  Bo:
    accept: yes
  Cy:
    offer: [pass, "Bo give $9,000"]
turns: 1
expect:
  - Ann.out and Bo.cash == $1,009,000
