# A Quirk matches with or without a leading "an".
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "an anvil"))
  Ann.quirk[props] = "anvil"
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: R 0
expect:
  - Ann.score == 5
