# The pitcher may set the title, plot and theme; only the element is open to challenge.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
answers:
  Ann:
    element: props a ladder
    story: [title Up, plot They climb., theme Hope]
  Bo:
    challenge: no
  Cy:
    challenge: no
turns: 1
expect:
  - story[title] == "Up" and story[plot] == "They climb." and story[theme] == "Hope"
  - count(film) == 1
