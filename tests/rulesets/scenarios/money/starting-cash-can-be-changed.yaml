# The starting cash is a setting.
rules: official
players: [Ann, Bo]
set:
  starting_cash: $300,000
turns: 0
expect:
  - Ann.cash == $300,000 and Bo.cash == $300,000
