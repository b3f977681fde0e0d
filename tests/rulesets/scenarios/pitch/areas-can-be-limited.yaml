# An element must be in one of the `allowed_areas`.
rules: [official-pitch, ./no-people-or-places.rules]
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: actors a clown
turns: 1
expect_error: Ann cannot answer `element`
