# A film that has only a title has something in it to rewrite.
rules: official-pitch
players: [Ann, Bo]
phase: final_rewrites
given: |
  current = Ann
  pile = 0
  story[title] = "Up"
  Bo.pool = 1
answers:
  Bo:
    call_rewrite: yes
    rewrite_what: title
    replacement: Down
turns: 1
expect:
  - story[title] == "Down"
