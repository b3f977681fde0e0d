# A tax that neither can pay still leaves a winner.
rules: event-cards
players: [Ann, Bo]
set:
  card_tax: $50,000
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(A1, Ann)
  C3.card = first(each.card for each in board if each.card.value == $10,000)
  transfer_card(C3, Bo)
  Ann.cash = $0
  Bo.cash = $0
draws: [The tax man]
expect:
  - Ann.out and not Bo.out
