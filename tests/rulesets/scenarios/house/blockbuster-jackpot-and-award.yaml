# Landing on C3 wins the jackpot and an award, which scores $50,000.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
given: |
  current = Ann
  jackpot = $60,000
dice: [3, C]
answers:
  Ann:
    want_card: no
turns: 1
expect:
  - Ann.cash == $810,000 and jackpot == $0
  - Ann.awards == 1 and Bo.awards == 0
  - Ann.score == $860,000
