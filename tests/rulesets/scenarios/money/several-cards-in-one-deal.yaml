# A side may give any number of its cards.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
  own(Ann, A2, $20,000)
dice: [3, C]
answers:
  Ann:
    offer: Bo give A1 A2 for $70,000
    want_card: no
  Bo:
    accept: yes
turns: 1
expect:
  - count(cards_of(Bo)) == 3
  - Ann.cash == $1,070,000 and Bo.cash == $930,000
