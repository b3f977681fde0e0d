# Buying the last card starts phase 2, where Suns are still sold.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own_the_rest(Bo)
  transfer_card(E5, none)
dice: [5, E, 1, A]
answers:
  Ann:
    want_card: yes
  Bo:
    want_sun: yes
turns: 2
expect:
  - phase == open_market and A1.sun
