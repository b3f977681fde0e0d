# A loan cannot be repaid with another, and its bankrupt does not throw.
rules: loans
players: [Ann, Bo]
given: |
  current = Ann
  Ann.cash = $1,000
  Ann.owes_bank = $120,000
  Ann.due_in_round = 1
expect:
  - Ann.out and not Bo.out and column_thrown == none
