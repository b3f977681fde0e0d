# Only its owner knows a Quirk while the film is pitched.
rules: official-pitch
players: [Ann, Bo]
phase: choosing_quirks
given: |
  current = Ann
answers:
  Ann:
    quirk: [a bald king, Oslo, a kettle, smoke]
    element: props a kettle
  Bo:
    quirk: [a clown, Peru, a rope, snow]
    challenge: no
turns: 2
expect:
  - seen(Ann.quirk, Ann) and not seen(Ann.quirk, Bo)
  - seen(Bo.quirk, Bo) and not seen(Bo.quirk, Ann)
