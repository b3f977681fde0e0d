# Only bots have a limit on their offers.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: [Bo for E5, "Bo give $1,000 for E5", "Bo give $2,000 for E5"]
    want_card: no
  Bo:
    accept: [no, no, yes]
turns: 1
expect:
  - E5.owner == Ann and Ann.cash == $998,000
