# After a tie, the old Payoffs no longer count and new ones may be spent.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.pool = 9
  Cy.pool = 9
dice: [5, 10, 8, 7]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    payoff: [5, 0]
  Cy:
    challenge: yes
    payoff: [0, 2]
    change: yes
    replacement: a trombone
turns: 1
expect:
  - Cy.tokens == 2
  - Bo.pool == 4 and Cy.pool == 7
