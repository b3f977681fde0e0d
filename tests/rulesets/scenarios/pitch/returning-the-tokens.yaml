# A winner who returns the tokens pitches next, and the original goes in.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: pitching
given: |
  current = Ann
dice: [2, 9]
answers:
  Ann:
    element: props a ladder
  Bo:
    challenge: yes
  Cy:
    challenge: yes
    change: no
turns: 1
expect:
  - pile == 50 and Cy.tokens == 0 and current == Cy
  - count(film) == 1 and first(film).text == "a ladder"
