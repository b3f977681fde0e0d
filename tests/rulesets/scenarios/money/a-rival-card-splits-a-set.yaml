# A set holds one owner's cards, and does not reach across a rival's.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Cy, C4, $10,000)
  own(Bo, C5, $20,000)
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $960,000 and Cy.cash == $1,000,000
