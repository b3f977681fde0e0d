# The debt stays as it was, even if the set is broken up before it is paid.
rules: [official, ./position.rules]
players: [Ann, Bo, Cy]
given: |
  current = Ann
  own(Bo, C3, $40,000)
  own(Bo, C4, $10,000)
dice: [3, C]
answers:
  Bo:
    offer: [pass, Cy give C4]
  Cy:
    accept: yes
turns: 1
expect:
  - C4.owner == Cy and Ann.cash == $950,000 and Bo.cash == $1,050,000
