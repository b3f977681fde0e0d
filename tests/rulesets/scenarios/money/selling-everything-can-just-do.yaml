# A player who can raise exactly the debt, counting Suns, stays in.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $20,000)
  A1.sun = yes
  Ann.cash = $0
dice: [3, C]
answers:
  Ann:
    sell: card A1
turns: 1
expect:
  - not Ann.out and Ann.cash == $0 and Bo.cash == $1,040,000
