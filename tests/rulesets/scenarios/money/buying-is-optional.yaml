# A card that you do not buy stays face down and unseen.
rules: [official, ./ledger.rules]
players: [Ann, Bo]
given: |
  current = Ann
dice: [1, C]
answers:
  Ann:
    want_card: no
turns: 1
expect:
  - Ann.cash == $1,000,000 and C1.owner == none
  - not seen(C1.card, Ann) and not seen(C1.card, Bo)
  - used == ["decline_card", "land"]
