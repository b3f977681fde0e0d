# A budget can name its areas, and the others get 0.
rules: official-pitch
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    budget: effects 9 props -3
  Bo:
    budget: 0 0 0 0
turns: 1
expect:
  - Ann.budget[effects] == 9 and Ann.budget[props] == -3 and Ann.budget[actors] == 0
  - Ann.pool == 14
