# One face-down card is enough to keep it phase 1.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own_the_rest(Bo)
  transfer_card(E5, none)
dice: [5, E]
answers:
  Ann:
    want_card: no
turns: 1
expect:
  - phase == buying
