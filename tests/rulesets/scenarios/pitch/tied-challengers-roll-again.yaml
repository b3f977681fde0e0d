# Only those tied for highest roll again, with their modifiers.
rules: [official-pitch, ./ledger.rules]
players: [Ann, Bo, Cy, Di]
phase: pitching
given: |
  current = Ann
  Bo.budget[props] = 3
dice: [9, 12, 11, 5, 7]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: yes
    replacement: a trombone
  Cy:
    challenge: yes
  Di:
    challenge: yes
turns: 1
expect:
  - Bo.tokens == 3
  - rolled == [Bo, Cy, Di, Bo, Cy] and lost == [Cy, Di]
