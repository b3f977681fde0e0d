# A Sun costs whatever `sun_price` says.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  sun_price: $5,000
given: |
  current = Ann
  own(Ann, D2, $30,000)
dice: [2, D]
answers:
  Ann:
    want_sun: yes
turns: 1
expect:
  - Ann.cash == $995,000
