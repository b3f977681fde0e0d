# A near miss scores if most of the other players allow it.
rules: official-pitch
players: [Ann, Bo, Cy, Di]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "long ladders"
answers:
  Ann:
    ballot: G 0
    claim_quirk: props a ladder
  Bo:
    ballot: R 0
    allow_claim: yes
  Cy:
    ballot: PG 0
    allow_claim: no
  Di:
    ballot: NC-17 0
    allow_claim: yes
expect:
  - Ann.score == 5
