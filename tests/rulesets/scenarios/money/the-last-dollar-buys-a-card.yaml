# Exactly the price is enough to buy a card.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
  Ann.cash = $10,000
dice: [1, C]
answers:
  Ann:
    want_card: yes
turns: 1
expect:
  - C1.owner == Ann and Ann.cash == $0 and not Ann.out
