# What is seized from the last rival counts in the winner's score.
rules: hostile-takeover
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $50,000)
  transfer_card(C3, Bo)
  A1.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(A1, Ann)
  Ann.cash = $7,000
dice: [3, C]
expect:
  - Ann.out and Bo.score == $1,067,000
