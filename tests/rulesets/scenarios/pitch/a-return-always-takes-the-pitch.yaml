# Even with `changer_pitches = no`, a winner who returns the tokens pitches next.
rules: official-pitch
players: [Ann, Bo, Cy]
set:
  changer_pitches: no
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: no
  Cy:
    challenge: no
turns: 1
expect:
  - current == Bo
