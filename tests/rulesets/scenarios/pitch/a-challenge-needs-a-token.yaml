# Once the last token is drawn, no one else may challenge.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  pile = 1
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: yes
    replacement: a trombone
turns: 1
expect:
  - Bo.tokens == 1 and pile == 0
