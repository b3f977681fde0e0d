# The points and the limit on negatives are settings.
rules: official-pitch
players: [Ann, Bo]
set:
  budget_points: 30
  max_negative: 12
given: |
  current = Ann
answers:
  Ann:
    budget: 40 -12 0 0
  Bo:
    budget: 0 0 0 0
turns: 1
expect:
  - Ann.pool == 2 and Bo.pool == 30
