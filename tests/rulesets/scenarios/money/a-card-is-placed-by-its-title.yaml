# A scenario can say which card lies on a space.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
  B2.card = "Comet Riders"
  transfer_card(B2, Bo)
dice: [2, B]
turns: 1
expect:
  - Ann.cash == $950,000
