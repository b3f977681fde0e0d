# A star on the letter die does not free the column.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
dice: [3, star]
answers:
  Ann:
    choose_space: E4
turns: 1
expect_error: Ann cannot answer `choose_space`
