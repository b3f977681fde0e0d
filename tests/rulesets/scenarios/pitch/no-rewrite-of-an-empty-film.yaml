# There is no Re-Write until the film has something in it.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.pool = 5
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: no
    call_rewrite: yes
  Cy:
    challenge: no
turns: 1
expect_error: Bo was not asked `call_rewrite`
