# A near miss must be an element of the same area.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "long ladders"
  add_to_film(element(actors, "a clown"))
answers:
  Ann:
    ballot: G 0
    claim_quirk: props a clown
  Bo:
    ballot: R 0
expect_error: Ann cannot answer `claim_quirk`
