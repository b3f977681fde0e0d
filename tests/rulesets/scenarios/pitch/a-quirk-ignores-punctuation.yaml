# A Quirk matches whatever its punctuation.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "dad's x-ray!"))
  Ann.quirk[props] = "dads xray"
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: R 0
expect:
  - Ann.score == 5
