# In debt, a card can be mortgaged instead of sold.
rules: mortgages
players: [Ann, Bo]
given: |
  current = Ann
  A1.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(A1, Ann)
  C3.card = first(each.card for each in board if each.card.value == $20,000)
  transfer_card(C3, Bo)
  Ann.cash = $0
dice: [3, C]
answers:
  Ann:
    mortgage: [pass, A1]
turns: 1
expect:
  - A1.owner == Ann and A1.mortgage == $20,000
  - Ann.cash == $0 and Bo.cash == $1,020,000
