# A player with less than $10,000 is not asked.
rules: reroll
players: [Ann, Bo]
given: |
  current = Ann
  Ann.cash = $9,999
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $9,999 and column_thrown == 3
