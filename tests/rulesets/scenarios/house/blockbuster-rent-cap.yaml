# The cap comes after the bonus: $150,000 becomes $225,000, and then $200,000.
# Round 1, which is free of rent, passes without event.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
set:
  golden_suns: 0
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $50,000)
  transfer_card(A1, Bo)
  A2.card = first(each.card for each in board if each.card.value == $50,000)
  transfer_card(A2, Bo)
  A1.sun = yes
dice: [1, A, 1, A, 1, A]
turns: 3
expect:
  - Ann.cash == $550,000
