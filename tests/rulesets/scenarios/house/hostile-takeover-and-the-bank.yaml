# With the bank as creditor, the cards turn face down as usual.
rules: hostile-takeover
players: [Ann, Bo, Cy]
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(A1, Ann)
  A1.sun = yes
  Ann.cash = $7,000
  collect(Ann, none, $500,000)
turns: 0
expect:
  - Ann.out and A1.owner == none and not A1.sun
  - Bo.cash == $1,000,000 and Cy.cash == $1,000,000
