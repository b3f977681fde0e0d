# Under `must_buy` the card is bought without a question.
rules: official
players: [Ann, Bo]
set:
  must_buy: yes
given: |
  current = Ann
dice: [1, C]
turns: 1
expect:
  - C1.owner == Ann and Ann.cash == $990,000
