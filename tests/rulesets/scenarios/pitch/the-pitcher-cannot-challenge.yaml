# Only the other players may challenge.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
    challenge: yes
  Bo:
    challenge: no
  Cy:
    challenge: no
turns: 1
expect_error: Ann was not asked `challenge`
