# A player with an empty pool cannot call a Re-Write.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
answers:
  Bo:
    call_rewrite: yes
turns: 1
expect_error: Bo was not asked `call_rewrite`
