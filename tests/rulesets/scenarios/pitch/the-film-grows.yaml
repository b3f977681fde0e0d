# The film lists its elements, of any area, in the order they went in.
rules: official-pitch
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: [props a ladder, actors a clown, locations Peru, effects snow]
  Bo:
    challenge: [no, no, no, no]
turns: 4
expect:
  - '[each.text for each in film] == ["a ladder", "a clown", "Peru", "snow"]'
  - '[each.area for each in film] == [props, actors, locations, effects]'
