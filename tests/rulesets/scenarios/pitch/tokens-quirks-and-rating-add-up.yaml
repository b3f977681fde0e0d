# The score is tokens, 5 for each Quirk and the rating bonus; the pool is worth nothing.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "a ladder"
  add_to_film(element(effects, "snow"))
  Ann.quirk[effects] = "snow"
  Ann.tokens = 3
  Bo.tokens = 12
  Bo.pool = 20
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: G 0
expect:
  - Ann.score == 18 and Bo.score == 17
  - winners == [Ann]
