# Each challenge has its own stake, and tokens won add up.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.tokens = 4
answers:
  Ann:
    element: props a ladder
    challenge: no
  Bo:
    challenge: yes
    change: yes
    replacement: a trombone
    element: actors a clown
  Cy:
    challenge: [no, yes]
    change: yes
    replacement: a trombone
turns: 2
expect:
  - Bo.tokens == 5 and Cy.tokens == 1 and pile == 48
