# A Re-Write can follow the last element; it changes one thing, which stays in its area.
rules: [official-pitch, ./ledger.rules]
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  add_to_film(element(actors, "a clown"))
  Bo.pool = 5
answers:
  Bo:
    call_rewrite: yes
    wager: 2
    rewrite_what: a ladder
    replacement: a trombone
turns: 1
expect:
  - '[each.text for each in film] == ["a trombone", "a clown"]'
  - first(film).area == props and callers == [Bo]
