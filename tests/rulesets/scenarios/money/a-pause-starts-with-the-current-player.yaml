# A pause goes clockwise from the current player, so the card can travel once round.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Bo
  own(Bo, E5, $50,000)
dice: [3, C]
answers:
  Ann:
    accept: yes
    offer: Bo give E5 for $1,000
  Bo:
    offer: Cy give E5
    accept: yes
    want_card: no
  Cy:
    accept: yes
    offer: Ann give E5
turns: 1
expect:
  - E5.owner == Bo and Ann.cash == $1,001,000
