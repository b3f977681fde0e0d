# Each die is read through `throw`.
rules: [official, ./loaded-die.rules]
players: [Ann, Bo]
given: |
  current = Ann
dice: [C]
answers:
  Ann:
    want_card: yes
turns: 1
expect:
  - C5.owner == Ann
