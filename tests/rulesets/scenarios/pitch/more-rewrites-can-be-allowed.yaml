# The number of Re-Writes is a setting.
rules: official-pitch
players: [Ann, Bo, Cy]
set:
  rewrites_each: 2
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Bo.pool = 5
answers:
  Bo:
    call_rewrite: [yes, yes]
    wager: [1, 2]
    rewrite_what: [nothing, nothing]
turns: 1
expect:
  - Bo.pool == 2
