# A player is asked only if `may_challenge` allows it.
rules: official-pitch
players: [Ann, Bo, Cy]
set:
  may_challenge: no
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
turns: 1
expect:
  - count(film) == 1
