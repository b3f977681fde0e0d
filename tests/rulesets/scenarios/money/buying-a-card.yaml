# A face-down card costs $10,000, paid to the bank, and is turned up as yours.
rules: [official, ./ledger.rules]
players: [Ann, Bo]
given: |
  current = Ann
dice: [1, C]
answers:
  Ann:
    want_card: yes
turns: 1
expect:
  - Ann.cash == $990,000 and Bo.cash == $1,000,000
  - C1.owner == Ann
  - seen(C1.card, Ann) and seen(C1.card, Bo)
  - paid_in == $10,000 and moved == [C1]
  - used == ["buy_card", "land"]
