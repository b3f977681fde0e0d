# Six play on 36 spaces. The dice reach F6, and still have their stars.
rules: big-board
players: [Ann, Bo, Cy, Di, Ed, Flo]
given: |
  current = Ann
dice: [6, F, star, F]
answers:
  Ann:
    want_card: yes
  Bo:
    choose_space: F1
    want_card: yes
turns: 2
expect:
  - count(board) == 36 and count(players) == 6 and count(movie_cards) == 0
  - F6.owner == Ann and F1.owner == Bo
