# An unrated film has no runner-up.
rules: quadratic-votes
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
answers:
  Ann:
    ballot: R 0
  Bo:
    ballot: PG 0
expect:
  - rating == none and Ann.score == 0 and Bo.score == 0
