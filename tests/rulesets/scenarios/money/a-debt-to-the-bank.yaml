# A debt to `none` is raised in the same way, and no player gets it.
rules: [official, ./position.rules, ./tax.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $0
answers:
  Ann:
    sell: card A1
turns: 1
expect:
  - Ann.cash == $5,000 and Bo.cash == $1,000,000
