rules: tiny.rules
players: [Ann=bot, Bo=bot]
turns: 2
expect:
  - Ann.points > 0
