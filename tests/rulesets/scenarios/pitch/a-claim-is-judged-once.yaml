# A refused claim cannot be made again.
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
    claim_quirk: [props a ladder, props a ladder]
  Bo:
    ballot: R 0
    allow_claim: no
expect_error: Ann was not asked `claim_quirk`
