# The winner may change the plot.
rules: official-pitch
players: [Ann, Bo, Cy]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  add_to_film(element(props, "a ladder"))
  Bo.pool = 1
  story[plot] = "Up"
answers:
  Bo:
    call_rewrite: yes
    rewrite_what: plot
    replacement: Down
turns: 1
expect:
  - story[plot] == "Down" and first(film).text == "a ladder"
