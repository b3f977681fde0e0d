# With no challenger there is nothing to win.
rules: defend-the-pitch
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: no
turns: 1
expect:
  - Ann.tokens == 0 and pile == 50 and count(film) == 1
