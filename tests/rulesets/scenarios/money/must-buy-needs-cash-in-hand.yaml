# Even under `must_buy`, a player without the cash buys nothing.
rules: official
players: [Ann, Bo]
set:
  must_buy: yes
given: |
  current = Ann
  Ann.cash = $9,999
dice: [1, C]
turns: 1
expect:
  - C1.owner == none and Ann.cash == $9,999 and not Ann.out
