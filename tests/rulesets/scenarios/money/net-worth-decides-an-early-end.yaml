# Where a house rule ends the game sooner, net worth decides, not cash.
rules: [official, ./position.rules, ./one-turn.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  Bo.cash = $970,000
dice: [1, A]
answers:
  Ann:
    want_card: no
expect:
  - winners == [Bo] and Bo.score == $1,010,000
