# Keeping the throw costs nothing.
rules: reroll
players: [Ann, Bo]
given: |
  current = Ann
dice: [3, C]
answers:
  Ann:
    reroll: neither
    want_card: no
turns: 1
expect:
  - Ann.cash == $1,000,000
