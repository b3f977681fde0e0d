# Ann draws no token but outrolls Bo, so she keeps her element and his token, and he pitches next.
rules: defend-and-pass
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
dice: [15, 8]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
turns: 1
expect:
  - Ann.tokens == 1 and Bo.tokens == 0 and pile == 49
  - first(film).text == "a ladder"
  - current == Bo
