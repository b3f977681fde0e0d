# A lone challenger wins the token without rolling or being asked to spend.
rules: [official-pitch, ./ledger.rules]
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.pool = 5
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
  - Bo.tokens == 1 and pile == 49 and Bo.pool == 5
  - count(rolled) == 0 and count(lost) == 0
