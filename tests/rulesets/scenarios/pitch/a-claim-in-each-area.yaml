# Each Quirk can be claimed.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "long ladders"
  add_to_film(element(actors, "a clown"))
  Ann.quirk[actors] = "sad clowns"
answers:
  Ann:
    ballot: G 0
    claim_quirk: [props a ladder, actors a clown]
  Bo:
    ballot: R 0
    allow_claim: [yes, yes]
expect:
  - Ann.score == 10
