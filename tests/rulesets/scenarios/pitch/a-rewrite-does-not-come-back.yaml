# A Re-Write that was called in one turn is not offered in the next.
rules: official-pitch
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
  add_to_film(element(props, "a ladder"))
  Bo.pool = 5
answers:
  Ann:
    element: [actors a clown, effects snow]
  Bo:
    call_rewrite: [yes, yes]
    wager: 1
    rewrite_what: nothing
    challenge: [no, no]
turns: 2
expect_error: Bo was not asked `call_rewrite`
