# Whoever buys C3 wins the price back with the rest.
rules: jackpot
players: [Ann, Bo]
given: |
  current = Ann
  jackpot = $20,000
dice: [3, C]
answers:
  Ann:
    want_card: yes
turns: 1
expect:
  - C3.owner == Ann and Ann.cash == $1,020,000 and jackpot == $0
