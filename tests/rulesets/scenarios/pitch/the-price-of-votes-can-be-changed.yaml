# `extra_vote` prices the first, second and later extra votes.
rules: [official-pitch, ./rising-votes.rules]
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  Ann.pool = 6
  Bo.pool = 5
answers:
  Ann:
    ballot: G 6
  Bo:
    ballot: R 5
expect:
  - tally(g) == 4 and tally(r) == 3
