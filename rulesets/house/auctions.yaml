# Ann passes on B2, so all three bid. Bo and Cy tie for highest, and Cy wins on the die.
rules: auctions
players: [Ann, Bo, Cy]
given: |
  current = Ann
dice: [2, B, 2, 5]
answers:
  Ann:
    want_card: no
    bid: $5,000
  Bo:
    bid: $30,000
  Cy:
    bid: $30,000
turns: 1
expect:
  - B2.owner == Cy and Cy.cash == $970,000
  - Ann.cash == $1,000,000 and Bo.cash == $1,000,000
