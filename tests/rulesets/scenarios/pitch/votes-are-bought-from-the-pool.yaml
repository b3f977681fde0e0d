# You cannot wager more on a ballot than you have.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
  Ann.pool = 2
answers:
  Ann:
    ballot: G 3
  Bo:
    ballot: R 0
expect_error: Ann cannot answer `ballot`
