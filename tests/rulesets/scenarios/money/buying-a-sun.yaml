# On your own card you may buy a Sun from the reserve for $20,000.
rules: [official, ./position.rules, ./ledger.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, D2, $30,000)
dice: [2, D]
answers:
  Ann:
    want_sun: yes
turns: 1
expect:
  - D2.sun and suns_left == 5
  - Ann.cash == $980,000 and paid_in == $20,000
  - used == ["buy_sun", "land"]
