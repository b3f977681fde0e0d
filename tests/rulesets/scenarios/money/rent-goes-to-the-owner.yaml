# On another player's card you pay them its worth.
rules: [official, ./position.rules, ./ledger.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $960,000 and Bo.cash == $1,040,000 and Cy.cash == $1,000,000
  - paid_in == $0 and paid_out == $0
  - used == ["collect", "pay_rent", "land"]
