# A card bought in the pause before the throw is yours when you land on it.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Ann, A1, $10,000)
  own(Bo, E5, $50,000)
dice: [5, E]
answers:
  Ann:
    offer: Bo give $60,000 for E5
    want_sun: yes
  Bo:
    accept: yes
turns: 1
expect:
  - E5.sun and Ann.cash == $920,000
