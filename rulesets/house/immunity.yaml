# Ann sells Bo two free landings for $50,000. His third landing costs the rent.
rules: immunity
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Ann)
dice: [1, A, 3, C, 1, A, 3, C, 1, A, 3, C]
answers:
  Ann:
    offer: Bo give 2 free for $50,000
    want_card: [no, no, no]
  Bo:
    accept: yes
turns: 6
expect:
  - Bo.cash == $1,000,000 - $50,000 - $40,000
  - Ann.cash == $1,090,000
  - Bo.free_landings[Ann] == 0
