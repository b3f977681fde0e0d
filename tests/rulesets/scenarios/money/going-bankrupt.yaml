# A bankrupt sells nothing: cash, cards and Suns go to the bank, and the creditor gets nothing.
rules: [official, ./position.rules, ./ledger.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $10,000)
  own(Ann, A3, $10,000)
  A1.sun = yes
  Ann.cash = $9,999
dice: [3, C]
turns: 1
expect:
  - Ann.out and Ann.cash == $0
  - A1.owner == none and A3.owner == none and suns_left == 6
  - Bo.cash == $1,000,000 and unpaid == Bo
  - paid_in == $0 and paid_out == $0 and moved == [A1, A3]
