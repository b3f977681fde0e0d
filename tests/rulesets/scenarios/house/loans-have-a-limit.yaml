# The bank lends no more than $200,000.
rules: loans
players: [Ann, Bo]
given: |
  current = Ann
answers:
  Ann:
    borrow: $200,001
turns: 1
expect_error: Ann cannot answer `borrow`
