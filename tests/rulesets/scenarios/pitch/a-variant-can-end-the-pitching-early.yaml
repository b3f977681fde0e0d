# The vote still takes place, though the pile is not empty.
rules: official-pitch
players: [Ann, Bo]
phase: pitching
set: {still_pitching: no}
answers:
  Ann: {ballot: R}
  Bo: {ballot: R}
expect:
  - rating == r and pile == 50
