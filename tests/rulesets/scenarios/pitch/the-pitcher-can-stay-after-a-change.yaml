# With `changer_pitches = no`, the pitcher stays after a change.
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
    change: yes
    replacement: a trombone
  Cy:
    challenge: no
turns: 1
expect:
  - current == Ann and Bo.tokens == 1
