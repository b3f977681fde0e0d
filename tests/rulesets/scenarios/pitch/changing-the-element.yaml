# The replacement goes in unchallenged, in the same area, and the winner pitches next.
rules: official-pitch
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
    challenge: yes
    change: yes
    replacement: a trombone
turns: 1
expect:
  - count(film) == 1 and first(film).text == "a trombone" and first(film).area == props
  - Cy.tokens == 1 and current == Cy
