# The modifiers cannot add up to more than 20.
rules: official-pitch
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    budget: 6 5 5 5
  Bo:
    budget: 0 0 0 0
turns: 1
expect_error: Ann cannot answer `budget`
