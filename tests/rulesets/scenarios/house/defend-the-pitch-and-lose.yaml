# A challenger who outrolls the pitcher wins as usual.
rules: defend-the-pitch
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
dice: [8, 15]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: yes
    replacement: a rope
turns: 1
expect:
  - Bo.tokens == 1 and Ann.tokens == 0 and first(film).text == "a rope"
