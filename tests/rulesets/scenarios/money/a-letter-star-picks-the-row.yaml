# A star on the letter die lets you pick the row.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
dice: [3, star]
answers:
  Ann:
    choose_space: E3
    want_card: yes
turns: 1
expect:
  - cards_of(Ann) == [E3]
