# Everyone picks one Quirk in each area, in their own words.
rules: official-pitch
players: [Ann, Bo]
phase: choosing_quirks
given: |
  current = Ann
answers:
  Ann:
    quirk: [a bald king, Oslo, a kettle, smoke]
  Bo:
    quirk: [a clown, Peru, a rope, snow]
turns: 1
expect:
  - Ann.quirk[actors] == "a bald king" and Ann.quirk[locations] == "Oslo"
  - Bo.quirk[props] == "a rope" and Bo.quirk[effects] == "snow"
