# Eight notes give each area twice, and the ninth comes from a fresh deck.
rules: studio-notes
players: [Ann=bot, Bo=bot]
phase: pitching
given: |
  current = Ann
turns: 9
expect:
  - count(notes) == 7
  - all(count(elements_in(each)) >= 2 for each in area)
