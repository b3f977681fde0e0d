# A boom leaves the other rows of a set alone.
rules: event-cards
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
  D3.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(D3, Bo)
dice: [3, D]
draws: [Box-office boom, C1]
turns: 1
expect:
  - Ann.cash == $1,000,000 - 2 * $40,000 - $10,000
