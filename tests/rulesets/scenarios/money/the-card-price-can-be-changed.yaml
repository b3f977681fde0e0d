# A card costs whatever `card_price` says.
rules: official
players: [Ann, Bo]
set:
  card_price: $35,000
given: |
  current = Ann
dice: [1, C]
answers:
  Ann:
    want_card: yes
turns: 1
expect:
  - Ann.cash == $965,000
