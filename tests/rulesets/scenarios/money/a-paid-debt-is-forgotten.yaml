# Once a debt is paid, no one is a debtor any more.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
turns: 1
expect:
  - debt == $0 and debtor == none and debt_holder == none
