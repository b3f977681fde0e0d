# The limit of -10 is a total over all areas.
rules: official-pitch
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    budget: 25 -6 -5 0
  Bo:
    budget: 0 0 0 0
turns: 1
expect_error: Ann cannot answer `budget`
