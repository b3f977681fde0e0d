# A challenger adds the modifier for the element's area, and no other.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.budget[props] = 4
  Cy.budget[actors] = 20
dice: [10, 13]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: yes
    replacement: a trombone
  Cy:
    challenge: yes
turns: 1
expect:
  - Bo.tokens == 2
  - challenge_total(Bo, first(film), 10, 3) == 17
