# Those tied roll again on the same wagers, which are paid once.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.pool = 1
  Bo.pool = 9
  Cy.pool = 9
dice: [6, 10, 2, 7, 10]
answers:
  Ann:
    wager: 1
  Bo:
    call_rewrite: yes
    wager: 5
    rewrite_what: a ladder
    replacement: a trombone
  Cy:
    wager: 1
turns: 1
expect:
  - first(film).text == "a trombone"
  - Bo.pool == 4 and Cy.pool == 8
