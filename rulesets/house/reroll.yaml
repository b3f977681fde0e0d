# Ann throws Bo's C3, and pays $10,000 to throw the number die again. She gets no third throw.
rules: reroll
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $50,000)
  transfer_card(C3, Bo)
dice: [3, C, 1]
answers:
  Ann:
    reroll: number
    want_card: yes
turns: 1
expect:
  - C1.owner == Ann
  - Ann.cash == $1,000,000 - $10,000 - $10,000 and Bo.cash == $1,000,000
