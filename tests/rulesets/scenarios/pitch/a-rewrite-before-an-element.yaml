# A Re-Write can be called before any element, and the pitcher does not change.
rules: official-pitch
players: [Ann, Bo]
phase: pitching
given: |
  current = Ann
  add_to_film(element(props, "a ladder"))
  Bo.pool = 5
answers:
  Ann:
    element: actors a clown
  Bo:
    call_rewrite: yes
    wager: 2
    rewrite_what: a ladder
    replacement: a trombone
    challenge: no
turns: 1
expect:
  - first(film).text == "a trombone"
  - count(film) == 2 and current == Ann
