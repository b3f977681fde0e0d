# The game ends when one player is left, and that player wins.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  Ann.cash = $0
dice: [3, C]
expect:
  - winners == [Bo]
