# The number gives the column, and the letter the row.
rules: official
players: [Ann, Bo]
given: |
  current = Ann
dice: [4, B]
answers:
  Ann:
    want_card: yes
turns: 1
expect:
  - cards_of(Ann) == [B4]
