# Ann cannot raise the $100,000 rent, so Bo gets her cash, her card and its Sun.
rules: hostile-takeover
players: [Ann, Bo, Cy]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $50,000)
  transfer_card(C3, Bo)
  C3.sun = yes
  A1.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(A1, Ann)
  A1.sun = yes
  Ann.cash = $7,000
dice: [3, C]
turns: 1
expect:
  - Ann.out and Ann.cash == $0
  - Bo.cash == $1,007,000 and A1.owner == Bo and A1.sun
  - Cy.cash == $1,000,000
