# Equal scores share the win.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: mpaa
given: |
  current = Ann
  pile = 0
  Ann.tokens = 4
  Bo.tokens = 3
  Cy.tokens = 4
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: R 0
  Cy:
    ballot: PG 0
expect:
  - winners == [Ann, Cy]
