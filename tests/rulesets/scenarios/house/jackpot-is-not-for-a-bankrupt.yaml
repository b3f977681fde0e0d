# A player whom the rent on C3 puts out wins nothing.
rules: jackpot
players: [Ann, Bo, Cy]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
  Ann.cash = $0
  jackpot = $90,000
dice: [3, C]
turns: 1
expect:
  - Ann.out and Ann.cash == $0 and jackpot == $90,000
