# Negative modifiers, down to -10, buy as many extra points.
rules: official-pitch
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    budget: 0 0 -10 30
  Bo:
    budget: 0 0 0 0
turns: 1
expect:
  - Ann.budget[effects] == 30 and Ann.pool == 0
