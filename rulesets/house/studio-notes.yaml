# The notes say Props and then Actors, so those are the areas of Ann's two elements.
rules: studio-notes
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
draws: [props, actors]
answers:
  Ann:
    element: [props a ladder, actors a nun]
  Bo:
    challenge: [no, no]
turns: 2
expect:
  - count(film) == 2 and first(film).area == props and count(elements_in(actors)) == 1
  - count(notes) == 6
