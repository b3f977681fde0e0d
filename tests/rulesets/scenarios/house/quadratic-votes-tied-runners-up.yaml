# Ratings that tie for second both score.
rules: quadratic-votes
players: [Ann, Bo, Cy]
phase: mpaa
given: |
  current = Ann
  pile = 0
  Ann.pool = 1
answers:
  Ann:
    ballot: R 1
  Bo:
    ballot: PG 0
  Cy:
    ballot: G 0
expect:
  - Ann.score == 5 and Bo.score == 2 and Cy.score == 2
