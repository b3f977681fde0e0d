# A replacement differs from the original.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: yes
    replacement: a ladder
  Cy:
    challenge: no
turns: 1
expect_error: Bo cannot answer `replacement`
