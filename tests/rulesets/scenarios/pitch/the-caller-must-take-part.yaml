# The caller wagers at least 1.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Bo.pool = 5
answers:
  Bo:
    call_rewrite: yes
    wager: 0
turns: 1
expect_error: Bo cannot answer `wager`
