# Everyone starts with $750,000.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
given: |
  current = Ann
turns: 0
expect:
  - Ann.cash == $750,000 and Bo.cash == $750,000
