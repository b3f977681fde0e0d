# Cy holds tokens and stakes one; Bo has none to stake. Bo wins the two drawn and Cy's.
rules: skin-in-the-game
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Cy.tokens = 2
dice: [15, 8]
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
  - Bo.tokens == 3 and Cy.tokens == 1 and pile == 48
