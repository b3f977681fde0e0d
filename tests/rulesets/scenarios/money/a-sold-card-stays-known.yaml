# A sold card stays on its space, and everyone still knows it.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $15,000
dice: [3, C]
answers:
  Ann:
    sell: card A1
turns: 1
expect:
  - A1.owner == none and A1.card.value == $30,000
  - seen(A1.card, Ann) and seen(A1.card, Bo)
