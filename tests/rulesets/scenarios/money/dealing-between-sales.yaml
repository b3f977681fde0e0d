# There is a pause for deals between sales.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Ann, A1, $30,000)
  own(Ann, A3, $20,000)
  own(Ann, A5, $10,000)
  Ann.cash = $0
dice: [3, C]
answers:
  Ann:
    sell: card A5
    offer: [pass, pass, "Bo give A3 for $35,000"]
  Bo:
    accept: yes
turns: 1
expect:
  - Ann.cash == $5,000 and A1.owner == Ann and A3.owner == Bo and A5.owner == none
