# Both bonuses are settings.
rules: official-pitch
players: [Ann, Bo]
set:
  quirk_bonus: 7
  rating_bonus: 2
phase: mpaa
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "a ladder"
answers:
  Ann:
    ballot: G 0
  Bo:
    ballot: G 0
expect:
  - Ann.score == 9 and Bo.score == 2
