# Cards are traded in phase 2 as well.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
  own_the_rest(Bo)
dice: [1, A]
answers:
  Ann:
    offer: Bo give $5,000 for E5
    want_sun: no
  Bo:
    accept: yes
turns: 1
expect:
  - phase == open_market and E5.owner == Ann
