# With no challenger the element goes in, and the pitcher goes on.
rules: [official-pitch, ./ledger.rules]
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: no
  Cy:
    challenge: no
turns: 1
expect:
  - count(film) == 1 and first(film).area == props and first(film).text == "a ladder"
  - pile == 50 and Ann.tokens == 0 and current == Ann
  - pitchers == [Ann] and added == 1
