# The winner may leave the film as it is.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Bo.pool = 1
answers:
  Bo:
    call_rewrite: yes
    rewrite_what: nothing
turns: 1
expect:
  - first(film).text == "a ladder" and Bo.pool == 0
