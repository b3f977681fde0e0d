# Rent is not paid to the bank, so it does not pile up.
rules: jackpot
players: [Ann, Bo]
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(A1, Bo)
dice: [1, A]
turns: 1
expect:
  - jackpot == $0 and Bo.cash == $1,040,000
