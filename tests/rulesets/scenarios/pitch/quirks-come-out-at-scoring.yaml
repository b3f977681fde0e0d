# Everyone sees the Quirks at scoring.
rules: official-pitch
players: [Ann, Bo]
phase: choosing_quirks
given: |
  current = Ann
  pile = 0
answers:
  Ann:
    quirk: [a bald king, Oslo, a kettle, smoke]
    ballot: G 0
  Bo:
    quirk: [a clown, Peru, a rope, snow]
    ballot: R 0
expect:
  - seen(Ann.quirk, Bo) and seen(Bo.quirk, Ann)
