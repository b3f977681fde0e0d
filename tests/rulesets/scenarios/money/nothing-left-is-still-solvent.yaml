# Cash that just covers a debt pays it, and nothing is sold.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $40,000
dice: [3, C]
turns: 1
expect:
  - Ann.cash == $0 and not Ann.out and count(cards_of(Ann)) == 3
