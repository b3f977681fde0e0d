# The others decide, and roll, clockwise from the pitcher.
rules: [official-pitch, ./ledger.rules]
players: [Ann, Bo, Cy, Di]
phase: pitching
given: |
  current = Cy
dice: [3, 4, 15]
answers:
  Ann:
    challenge: yes
  Bo:
    challenge: yes
    change: yes
    replacement: a trombone
  Cy:
    element: props a ladder
  Di:
    challenge: yes
turns: 1
expect:
  - joined == [Di, Ann, Bo] and rolled == [Di, Ann, Bo]
  - lost == [Di, Ann] and won == 3 and added == 1
  - Bo.tokens == 3 and pile == 47
