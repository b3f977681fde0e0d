# 9 points buy Ann three extra votes, 8 buy Bo only two, and 1 buys Cy one.
# R wins and scores 5, PG is the runner-up and scores 2, and G scores nothing.
rules: quadratic-votes
players: [Ann, Bo, Cy]
phase: mpaa
given: |
  current = Ann
  pile = 0
  Ann.pool = 9
  Bo.pool = 8
  Cy.pool = 1
answers:
  Ann:
    ballot: R 9
  Bo:
    ballot: PG 8
  Cy:
    ballot: G 1
expect:
  - votes_of(Ann) == 4 and votes_of(Bo) == 3 and votes_of(Cy) == 2
  - rating == r
  - Ann.score == 5 and Bo.score == 2 and Cy.score == 0
