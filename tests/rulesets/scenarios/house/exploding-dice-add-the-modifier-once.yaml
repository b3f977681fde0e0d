# 20 and 1 with a modifier of 5 is 26, which loses to 27.
rules: exploding-dice
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.budget[props] = 5
  Cy.budget[props] = 8
dice: [20, 1, 19]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
  Cy:
    challenge: yes
    change: yes
    replacement: a rope
turns: 1
expect:
  - Cy.tokens == 2
