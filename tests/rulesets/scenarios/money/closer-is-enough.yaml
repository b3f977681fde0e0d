# A deal that brings the debtor closer is allowed, even if bankruptcy follows.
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
    offer: [pass, "Cy give A1 for $11,000"]
  Cy:
    accept: yes
turns: 1
expect:
  - Ann.out and A1.owner == Cy and Cy.cash == $989,000
