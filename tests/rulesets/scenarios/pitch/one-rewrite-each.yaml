# Each player may call one Re-Write a game.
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
    call_rewrite: [yes, yes]
    wager: 1
    rewrite_what: nothing
turns: 1
expect_error: Bo was not asked `call_rewrite`
