# A negative modifier is taken off the roll.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.budget[props] = -4
dice: [13, 10]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
  Cy:
    challenge: yes
    change: yes
    replacement: a trombone
turns: 1
expect:
  - Cy.tokens == 2
