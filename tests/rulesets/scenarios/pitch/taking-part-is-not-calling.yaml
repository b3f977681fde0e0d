# Taking part in another player's Re-Write does not use up your own.
rules: [official-pitch, ./ledger.rules]
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Bo.pool = 1
  Cy.pool = 5
dice: [1, 9]
answers:
  Bo:
    call_rewrite: yes
  Cy:
    call_rewrite: yes
    wager: [1, 1]
    rewrite_what: [nothing, nothing]
turns: 1
expect:
  - callers == [Bo, Cy] and Cy.pool == 3
