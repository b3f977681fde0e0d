# A Quirk matches whatever its case.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "Old Piano"))
  Ann.quirk[props] = "old PIANO"
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: R 0
expect:
  - Ann.score == 5
