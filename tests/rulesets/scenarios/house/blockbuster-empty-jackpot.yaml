# An empty jackpot brings no award.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
given: |
  current = Ann
dice: [3, C]
answers:
  Ann:
    want_card: no
turns: 1
expect:
  - Ann.awards == 0
