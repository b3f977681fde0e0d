# In round 5 a loan from round 1 still stands, and counts against net worth.
rules: loans
players: [Ann, Bo]
given: |
  current = Ann
dice: [1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A, 1, A]
answers:
  Ann:
    borrow: $100,000
    want_card: [no, no, no, no, no]
  Bo:
    want_card: [no, no, no, no]
turns: 9
expect:
  - Ann.cash == $1,100,000 and Ann.owes_bank == $120,000
  - net_worth(Ann) == $980,000
