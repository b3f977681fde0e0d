# Ann borrows $200,000 in round 1, and pays back $240,000 at the start of round 6.
rules: loans
players: [Ann, Bo]
given: |
  current = Ann
dice: [1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A]
answers:
  Ann:
    borrow: $200,000
    want_card: [no, no, no, no, no, no]
  Bo:
    want_card: [no, no, no, no, no]
turns: 11
expect:
  - round == 6
  - Ann.cash == $960,000 and Ann.owes_bank == $0
