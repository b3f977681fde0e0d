# A player who could not sell enough still gets the chance to negotiate.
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
    offer: [pass, "Cy give A1 for $35,000"]
  Cy:
    accept: yes
turns: 1
expect:
  - not Ann.out and Ann.cash == $0 and Bo.cash == $1,040,000
