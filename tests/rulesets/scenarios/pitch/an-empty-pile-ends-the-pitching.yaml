# When the last token is kept, the last Re-Writes and the vote take a turn each.
rules: official-pitch
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
  pile = 1
answers:
  Ann:
    element: props a ladder
    ballot: G 0
  Bo:
    challenge: yes
    change: yes
    replacement: a trombone
    ballot: G 0
expect:
  - turn == 4 and winners == [Bo]
  - Bo.score == 6 and Ann.score == 5
