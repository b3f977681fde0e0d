# A winner who returns the tokens returns their own stake too.
rules: skin-in-the-game
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
  Bo.tokens = 1
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    change: no
turns: 1
expect:
  - Bo.tokens == 0 and pile == 51
