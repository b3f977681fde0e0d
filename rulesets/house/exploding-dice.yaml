# Bo rolls 20, 20 and 3, for 43. That beats Cy, who has 19 and a modifier of 20.
rules: exploding-dice
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Cy.budget[props] = 20
dice: [20, 20, 3, 19]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: yes
    replacement: a rope
  Cy:
    challenge: yes
turns: 1
expect:
  - Bo.tokens == 2 and Cy.tokens == 0
