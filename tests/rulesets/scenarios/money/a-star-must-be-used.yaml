# With a star you must pick a space.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
dice: [star, A]
answers:
  Ann:
    choose_space: pass
turns: 1
expect_error: Ann cannot answer `choose_space`
