# Two stars reach any space.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
dice: [star, star, star, star]
answers:
  Ann:
    choose_space: E1
    want_card: yes
  Bo:
    choose_space: A5
    want_card: yes
turns: 2
expect:
  - E1.owner == Ann and A5.owner == Bo
