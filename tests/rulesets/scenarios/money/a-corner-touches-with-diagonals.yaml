# With `diagonals`, a corner allows a takeover.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
set:
  diagonals: yes
given: |
  current = Ann
  own(Ann, B2, $10,000)
  own(Bo, B3, $30,000)
  own(Bo, B4, $20,000)
  own(Bo, C1, $50,000)
  own_the_rest(Cy)
dice: [star, C]
answers:
  Ann:
    choose_space: C1
    want_takeover: yes
turns: 1
expect:
  - C1.owner == Ann
