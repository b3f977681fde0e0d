# 20 points are spread over four areas, and the rest is the Payoff Pool.
rules: official-pitch
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    budget: 7 5 3 1
  Bo:
    budget: 0 0 0 0
turns: 1
expect:
  - Ann.budget[actors] == 7 and Ann.budget[locations] == 5
  - Ann.budget[props] == 3 and Ann.budget[effects] == 1
  - Ann.pool == 4 and Bo.pool == 20
