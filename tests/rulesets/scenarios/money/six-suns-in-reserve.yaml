# Six Golden Suns wait in the reserve.
rules: official
players: [Ann, Bo]
turns: 0
expect:
  - golden_suns == 6 and suns_left == 6
