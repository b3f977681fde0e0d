# Reaching $2,000,000 wins at once, even against a higher score.
# Round 1, which is free of rent, passes without event.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
set:
  golden_suns: 0
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(A1, Bo)
  Bo.cash = $1,960,000
  Ann.awards = 100
dice: [1, A, 1, A, 1, A]
expect:
  - round == 2 and Bo.cash == $2,000,000 and Ann.score > Bo.score
