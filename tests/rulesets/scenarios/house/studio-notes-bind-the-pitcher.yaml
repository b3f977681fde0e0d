# A note for Props allows nothing else.
rules: studio-notes
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
draws: [props]
answers:
  Ann:
    element: actors a nun
turns: 1
expect_error: The area must be Props
