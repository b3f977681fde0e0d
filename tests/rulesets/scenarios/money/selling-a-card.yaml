# The bank pays the printed value, and buys only while you are short.
rules: [official, ./position.rules, ./ledger.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $15,000
dice: [3, C]
answers:
  Ann:
    sell: card A1
turns: 1
expect:
  - Ann.cash == $5,000 and Bo.cash == $1,040,000
  - cards_of(Ann) == [A3, A5] and A1.owner == none
  - paid_out == $30,000 and moved == [A1] and "sell_card" in used
