# Only the final film counts for Quirks.
rules: official-pitch
players: [Ann, Bo]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.quirk[props] = "a ladder"
  Bo.quirk[props] = "a trombone"
  Bo.pool = 1
answers:
  Ann:
    ballot: G 0
  Bo:
    call_rewrite: yes
    rewrite_what: a ladder
    replacement: a trombone
    ballot: R 0
expect:
  - Ann.score == 0 and Bo.score == 5
