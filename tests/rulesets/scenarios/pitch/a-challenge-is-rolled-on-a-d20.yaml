# The die has no face above 20.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
dice: [21]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
  Cy:
    challenge: yes
turns: 1
expect_error: '`d20` cannot give this'
