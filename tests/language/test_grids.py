"""The grid, neighbours and connected groups."""

from snippets import cases, check, expressions, shown

SHARED = """
grid board: 2 by 3
"""


@expressions("""
board => A1, A2, A3, B1, B2 and B3
"{B3.row} {B3.column} {B3.row + 0}" => B 3 2
space_at(2, 1) => B1
space_at(B1.row, 3) => B3
[space_at(0, 1), space_at(1, 4), space_at(3, 1), space_at(2, 0)] => none, none, none and none
neighbours(A3) => A2 and B3
neighbours(A1, yes) => A2, B1 and B2
connected(A1, [A2, B3]) => A1 and A2
connected(A1, [A2, B3], yes) => A1, A2 and B3
connected(A3, [B1]) => A3
""")
def test_value(expression, expected):
    assert shown(expression, SHARED) == expected


@cases("""
== each space has its own state
    A1.coins += 2
    say "{A1.coins} {A2.coins}"  #> 3 1
space has:
    coins = 1
== a variant resizes it
    say "{last(board)}"  #> D4
-- variant
grid board: 4 by 4
== off the grid
    say "{C1}"  #! C1
== a variant shrinks it under a space in use
    say "{B3}"  #! B3
-- variant
grid board: 1 by 1
""")
def test_grids(case):
    check(case, SHARED)
