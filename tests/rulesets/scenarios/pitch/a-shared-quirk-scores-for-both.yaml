# A Quirk scores for everyone who chose it, whoever put it in.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "a ladder"
  Bo.quirk[props] = "a ladder"
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: R 0
expect:
  - Ann.score == 5 and Bo.score == 5
