# The caller rolls first, and then the others clockwise.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.pool = 1
  Bo.pool = 1
  Cy.pool = 1
dice: [2, 20, 3]
answers:
  Ann:
    wager: 1
  Bo:
    call_rewrite: yes
  Cy:
    wager: 1
    rewrite_what: a ladder
    replacement: a trombone
turns: 1
expect:
  - first(film).text == "a trombone"
