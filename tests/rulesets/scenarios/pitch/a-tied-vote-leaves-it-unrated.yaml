# If ratings tie for most votes, the film is unrated and no one scores.
rules: official-pitch
players: [Ann, Bo, Cy, Di]
phase: mpaa
given: |
  current = Ann
  pile = 0
  Cy.pool = 3
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: G 0
  Cy:
    ballot: R 3
  Di:
    ballot: PG 0
expect:
  - rating == none
  - all(player.score == 0 for player in players)
