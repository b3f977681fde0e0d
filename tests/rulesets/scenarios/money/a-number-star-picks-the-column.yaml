# A star on the number die lets you pick the column.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
dice: [star, D]
answers:
  Ann:
    choose_space: D5
    want_card: yes
turns: 1
expect:
  - cards_of(Ann) == [D5]
