# Free landings can be asked for as well as given.
rules: immunity
players: [Ann, Bo]
given: |
  current = Ann
  C3.card = first(each.card for each in board if each.card.value == $40,000)
  transfer_card(C3, Bo)
dice: [3, C]
answers:
  Ann:
    offer: Bo give $5,000 for 3 free
  Bo:
    accept: yes
turns: 1
expect:
  - Ann.cash == $995,000 and Ann.free_landings[Bo] == 2 and Bo.free_landings[Ann] == 0
