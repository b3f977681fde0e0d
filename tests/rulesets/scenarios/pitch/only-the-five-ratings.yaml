# A vote is for one of the five ratings.
rules: official-pitch
players: [Ann, Bo]
phase: mpaa
given: |
  current = Ann
  pile = 0
answers:
  Ann:
    ballot: X 0
  Bo:
    ballot: R 0
expect_error: Ann cannot answer `ballot`
