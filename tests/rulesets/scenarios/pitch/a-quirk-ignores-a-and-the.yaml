# A Quirk matches with or without a leading "a" or "the".
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a piano"))
  Ann.quirk[props] = "The piano"
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: R 0
expect:
  - Ann.score == 5
