# Play goes clockwise, and from the last seat to the first.
rules: official
players: [Ann, Bo, Cy, Di]
given: |
  current = Cy
dice: [1, A, 2, A, 3, A]
answers:
  Ann:
    want_card: yes
  Cy:
    want_card: yes
  Di:
    want_card: yes
turns: 3
expect:
  - A1.owner == Cy and A2.owner == Di and A3.owner == Ann
  - current == Bo
