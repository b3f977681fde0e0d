# You sell things of your choice, one at a time, until the debt is covered.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $10,000
dice: [3, C]
answers:
  Ann:
    sell: [card A5, card A3]
turns: 1
expect:
  - Ann.cash == $0 and cards_of(Ann) == [A1] and not Ann.out
