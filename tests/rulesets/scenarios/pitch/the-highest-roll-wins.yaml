# The highest roll takes every token drawn.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
dice: [19, 20]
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
  - Cy.tokens == 2 and Bo.tokens == 0 and pile == 48
