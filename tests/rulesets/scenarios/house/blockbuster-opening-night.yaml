# There is no rent in round 1, and there is in round 2.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo]
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(A1, Bo)
dice: [1, A, 5, E, 1, A]
answers:
  Bo:
    want_card: no
turns: 3
expect:
  - Ann.cash == $710,000
