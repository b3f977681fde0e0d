# The creditor may reduce the open debt before it is paid.
rules: [official, ./position.rules]
players: [Ann, Bo]
given: |
  current = Ann
  own(Bo, C3, $40,000)
dice: [3, C]
answers:
  Ann:
    accept: yes
  Bo:
    offer: [pass, "Ann give $12,000 off"]
turns: 1
expect:
  - Ann.cash == $972,000 and Bo.cash == $1,028,000
