# Music has a modifier, which wins Bo the challenge, and a Quirk, which then scores.
rules: soundtrack
players: [Ann, Bo, Cy]
given: |
  current = Ann
dice: [5, 10]
answers:
  Ann:
    budget: 5 5 5 5 0
    quirk: [a nun, a zoo, a key, fog, a tango]
    element: music a waltz
  Bo:
    budget: music 20
    quirk: [a spy, a pier, a map, rain, bagpipes]
    challenge: yes
    change: yes
    replacement: bagpipes
  Cy:
    budget: 4 4 4 4 4
    quirk: [a cat, a cave, a hat, snow, a yodel]
    challenge: yes
turns: 3
expect:
  - count(area) == 5 and first(film).area == music
  - Bo.tokens == 2 and quirk_in_film(Bo, music) and Bo.score == 2 + 5
