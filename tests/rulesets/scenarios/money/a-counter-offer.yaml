# After refusing, the other side may make an offer of its own.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: Bo give $25,000 for E5
    accept: yes
    want_card: no
  Bo:
    accept: no
    offer: Ann give E5 for $90,000
turns: 1
expect:
  - E5.owner == Ann and Ann.cash == $910,000
