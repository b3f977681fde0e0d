# A player who may deal with no one is not asked for offers.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  may_deal: no
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: Bo give A1
    want_card: no
turns: 1
expect_error: Ann was not asked `offer`
