# Once the last Sun is bought, no more are offered.
rules: [official, ./position.rules]
players: [Ann, Bo]
set:
  golden_suns: 1
given: |
  current = Ann
  own(Ann, D2, $30,000)
  own(Bo, A1, $10,000)
dice: [2, D, 1, A]
answers:
  Ann:
    want_sun: yes
turns: 2
expect:
  - D2.sun and not A1.sun and suns_left == 0
