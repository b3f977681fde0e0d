# A star on the number die does not free the row.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
dice: [star, D]
answers:
  Ann:
    choose_space: C5
turns: 1
expect_error: Ann cannot answer `choose_space`
