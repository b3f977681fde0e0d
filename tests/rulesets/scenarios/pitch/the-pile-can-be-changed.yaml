# The size of the pile is a setting.
rules: official-pitch
players: [Ann, Bo]
set:
  tokens_in_pile: 7
turns: 0
expect:
  - pile == 7
