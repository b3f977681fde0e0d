# A Payoff cannot refill the pool.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  Bo.pool = 6
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
    payoff: -1
  Cy:
    challenge: yes
turns: 1
expect_error: Bo cannot answer `payoff`
