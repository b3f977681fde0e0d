# You need not buy a Sun, even under `must_buy`.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  must_buy: yes
given: |
  current = Ann
  own(Ann, D2, $30,000)
dice: [2, D]
answers:
  Ann:
    want_sun: no
turns: 1
expect:
  - not D2.sun and Ann.cash == $1,000,000
