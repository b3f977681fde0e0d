# Each rolls a d20 plus the wager, clockwise from the caller, and all wagers are lost.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Ann.pool = 9
  Bo.pool = 9
dice: [12, 8]
answers:
  Ann:
    wager: 6
    rewrite_what: a ladder
    replacement: a trombone
  Bo:
    call_rewrite: yes
    wager: 1
turns: 1
expect:
  - first(film).text == "a trombone"
  - Ann.pool == 3 and Bo.pool == 8
