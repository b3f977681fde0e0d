# Budgets and Quirks take a turn each, and the first pitcher keeps the pitch through them.
rules: official-pitch
players: [Ann, Bo]
phase: budgeting
given: |
  current = Bo
answers:
  Ann:
    budget: 0 0 0 0
    quirk: [a bald king, Oslo, a kettle, smoke]
    challenge: no
  Bo:
    budget: 0 0 0 0
    quirk: [a clown, Peru, a rope, snow]
    element: props a ladder
turns: 3
expect:
  - phase == pitching and count(film) == 1
