# The letter die can be thrown again, and a star on it counts.
rules: reroll
players: [Ann, Bo]
given: |
  current = Ann
dice: [3, C, star]
answers:
  Ann:
    reroll: letter
    choose_space: E3
    want_card: yes
turns: 1
expect:
  - E3.owner == Ann and Ann.cash == $980,000
