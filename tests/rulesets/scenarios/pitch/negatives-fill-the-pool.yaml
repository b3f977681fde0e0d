# Points bought with negatives may be left in the pool.
rules: official-pitch
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    budget: -1 -2 -3 -4
  Bo:
    budget: 0 0 0 0
turns: 1
expect:
  - Ann.pool == 30
