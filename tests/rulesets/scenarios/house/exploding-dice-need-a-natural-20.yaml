# A total of 20 does not roll again.
rules: exploding-dice
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.budget[props] = 1
dice: [19, 19]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: yes
    replacement: a rope
  Cy:
    challenge: yes
turns: 1
expect:
  - Bo.tokens == 2
