# A pitcher who ties rolls again, and can win the tokens of all challengers.
rules: defend-the-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
dice: [12, 12, 3, 9, 4]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
  Cy:
    challenge: yes
turns: 1
expect:
  - Ann.tokens == 2 and pile == 48
