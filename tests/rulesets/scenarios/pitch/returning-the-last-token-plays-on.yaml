# The pile is checked only after the winner has chosen.
rules: official-pitch
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
  pile = 1
answers:
  Ann:
    element: props a ladder
    challenge: no
  Bo:
    challenge: yes
    change: no
    element: actors a clown
turns: 2
expect:
  - phase == pitching and count(film) == 2
