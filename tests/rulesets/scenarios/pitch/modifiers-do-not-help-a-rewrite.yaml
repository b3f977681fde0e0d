# Area modifiers do not count in a Re-Write.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Bo.budget[props] = 9
  Bo.budget[actors] = 9
  Bo.pool = 1
  Cy.pool = 1
dice: [10, 11]
answers:
  Bo:
    call_rewrite: yes
  Cy:
    wager: 1
    rewrite_what: a ladder
    replacement: a trombone
turns: 1
expect:
  - first(film).text == "a trombone"
