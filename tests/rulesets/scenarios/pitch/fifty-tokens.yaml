# The pile starts with 50 tokens, and the film is empty.
rules: official-pitch
players: [Ann, Bo]
turns: 0
expect:
  - pile == 50 and Ann.tokens == 0
  - count(film) == 0 and rating == none
