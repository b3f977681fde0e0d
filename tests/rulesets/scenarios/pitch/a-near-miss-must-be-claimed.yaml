# A near miss does not score by itself.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "long ladders"
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: R 0
expect:
  - Ann.score == 0
