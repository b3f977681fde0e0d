# Round 1: row C booms, so Ann pays double. Round 2: Bo is on strike, so she pays nothing.
# Round 3: Bo is taxed on his two cards, and the rent is back to normal.
rules: event-cards
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
  E5.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(E5, Bo)
dice: [3, C, 1, A, 3, C, 1, A, 3, C]
draws: [Box-office boom, C1, Writers' strike, Bo, The tax man]
answers:
  Bo:
    want_card: [no, no]
turns: 5
expect:
  - Ann.cash == $1,000,000 - $80,000 - $0 - $40,000
  - Bo.cash == $1,000,000 + $120,000 - 2 * $5,000
