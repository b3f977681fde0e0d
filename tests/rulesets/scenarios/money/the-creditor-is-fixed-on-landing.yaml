# The debt is owed to whoever had the card on landing.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
answers:
  Bo:
    offer: [pass, Cy give C3]
  Cy:
    accept: yes
turns: 1
expect:
  - Bo.cash == $1,040,000 and Cy.cash == $1,000,000
