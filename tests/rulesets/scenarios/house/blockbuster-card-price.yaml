# A card costs $25,000, which goes into the jackpot.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
given: |
  current = Ann
dice: [1, A]
answers:
  Ann:
    want_card: yes
turns: 1
expect:
  - Ann.cash == $725,000 and jackpot == $25,000
