# Whoever `contestants` names rolls for the element.
rules: [official-pitch, ./pitcher-defends.rules]
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
dice: [18, 2]
answers:
  Ann:
    element: props a ladder
    change: yes
    replacement: a trombone
  Bo:
    challenge: yes
turns: 1
expect:
  - Ann.tokens == 1
