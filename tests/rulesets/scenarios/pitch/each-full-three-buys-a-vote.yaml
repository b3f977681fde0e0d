# Each full 3 points buy one more vote, and the whole wager is spent.
rules: official-pitch
players: [Ann, Bo, Cy, Di]
phase: mpaa
given: |
  current = Ann
  pile = 0
  Ann.pool = 9
  Bo.pool = 9
  Cy.pool = 9
  Di.pool = 9
answers:
  Ann:
    ballot: G 2
  Bo:
    ballot: PG 3
  Cy:
    ballot: R 5
  Di:
    ballot: PG-13 6
expect:
  - tally(g) == 1 and tally(pg) == 2 and tally(r) == 2 and tally(pg13) == 3
  - rating == pg13
  - Ann.pool == 7 and Bo.pool == 6 and Cy.pool == 4 and Di.pool == 3
