# The debtor may ask for the whole debt to be waived.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
dice: [3, C]
answers:
  Ann:
    offer: [pass, "Bo give A5 for $40,000 off"]
  Bo:
    accept: yes
turns: 1
expect:
  - Ann.cash == $1,000,000 and Bo.cash == $1,000,000 and A5.owner == Bo
