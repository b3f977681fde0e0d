# A wager of 0 stays out, and a lone participant wins and still pays.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Bo.pool = 5
  Cy.pool = 5
answers:
  Bo:
    call_rewrite: yes
    wager: 3
    rewrite_what: a ladder
    replacement: a trombone
  Cy:
    wager: 0
turns: 1
expect:
  - first(film).text == "a trombone"
  - Bo.pool == 2 and Cy.pool == 5
