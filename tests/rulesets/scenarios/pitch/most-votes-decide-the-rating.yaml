# The rating with most votes needs no majority, and each who voted for it scores 5.
rules: official-pitch
players: [Ann, Bo, Cy, Di, Ed]
phase: mpaa
given: |
  current = Ann
  pile = 0
answers:
  Ann:
    ballot: NC-17 0
  Bo:
    ballot: G 0
  Cy:
    ballot: NC-17 0
  Di:
    ballot: PG 0
  Ed:
    ballot: R 0
expect:
  - rating == nc17 and tally(nc17) == 2
  - Ann.score == 5 and Cy.score == 5 and Bo.score == 0
  - Ann.ballot == nc17 and Bo.ballot == g and Di.ballot == pg and Ed.ballot == r
