# A debtor may give things away as long as the debt stays covered.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  Ann.cash = $50,000
dice: [3, C]
answers:
  Ann:
    offer: [pass, "Cy give $10,000"]
  Cy:
    accept: yes
turns: 1
expect:
  - Ann.cash == $0 and not Ann.out and Cy.cash == $1,010,000
