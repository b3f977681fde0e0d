# If all agree, no one scores as runner-up too.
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
    ballot: R 0
expect:
  - Ann.score == 5 and Bo.score == 5
