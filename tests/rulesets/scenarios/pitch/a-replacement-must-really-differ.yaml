# A new article or capital does not make a different element.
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
    replacement: The LADDER!
  Cy:
    challenge: no
turns: 1
expect_error: Bo cannot answer `replacement`
