# A player who passed is asked again after any offer, even a refused one.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    offer: [pass, pass]
    want_card: no
  Bo:
    offer: [pass, Cy give E5]
    accept: no
  Cy:
    offer: Bo for E5
    accept: yes
turns: 1
expect:
  - E5.owner == Cy
