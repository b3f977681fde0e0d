# Each Payoff point adds 1, and is gone whether you win or lose.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.pool = 6
  Cy.pool = 6
dice: [10, 12]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    payoff: 4
    change: yes
    replacement: a trombone
  Cy:
    challenge: yes
    payoff: 1
turns: 1
expect:
  - Bo.tokens == 2
  - Bo.pool == 2 and Cy.pool == 5
