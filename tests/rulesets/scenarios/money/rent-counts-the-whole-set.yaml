# The rent is the worth of every card connected to this one, however far.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Bo, C4, $10,000)
  own(Bo, D4, $20,000)
  own(Bo, E4, $50,000)
  own(Bo, A1, $30,000)
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $880,000 and Bo.cash == $1,120,000
  - count(set_of(C3)) == 4 and A1 not in set_of(C3)
