# The pitcher may add to what the story already has.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
  story[plot] = "They climb."
answers:
  Ann:
    element: props a ladder
    story: plot They fall.
  Bo:
    challenge: no
  Cy:
    challenge: no
turns: 1
expect:
  - story[plot] == "They climb. They fall."
