# One area cannot go below -10 either.
rules: official-pitch
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    budget: 0 -11 0 0
  Bo:
    budget: 0 0 0 0
turns: 1
expect_error: Ann cannot answer `budget`
