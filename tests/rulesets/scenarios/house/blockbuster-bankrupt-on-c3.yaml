# A player who goes out on C3 wins nothing.
# Round 1, which is free of rent, passes without event.
rules: ../../../../examples/blockbuster-night.rules
players: [Ann, Bo, Cy]
set:
  golden_suns: 0
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
  A1.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(A1, Bo)
  Ann.cash = $0
  jackpot = $60,000
dice: [1, A, 1, A, 1, A, 3, C]
turns: 4
expect:
  - Ann.out and Ann.awards == 0 and jackpot == $60,000
