# A near miss that only half of the others allow does not score.
rules: official-pitch
players: [Ann, Bo, Cy]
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
expect:
  - Ann.score == 0
