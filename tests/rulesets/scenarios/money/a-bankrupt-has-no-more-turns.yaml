# Play passes over a player who is out.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  Ann.cash = $0
dice: [3, C, 1, A, 2, A, 3, A]
answers:
  Bo:
    want_card: [yes, yes]
  Cy:
    want_card: yes
turns: 4
expect:
  - A1.owner == Bo and A2.owner == Cy and A3.owner == Bo
