"""Modifiers: their order, the exact chain, and the floor under a cost."""

from snippets import cases, check

SHARED = """
phase main once:
    say "{fee(current)} {level}"
costs:
    fee(player) = $5
values:
    level = 5
"""


@cases("""
== in file order
modifiers:
    fee += 1
    fee *= 2
    level *= 2
    level += 1
#> $12 11
== base first
modifiers:
    fee += 1
-- variant
modifiers:
    fee *= 2  #> $12 5
== after a formula that a later layer replaces
modifiers:
    fee *= 2
-- variant
costs:
    fee = $7 * player.seat  #> $14 5
== the chain is exact
modifiers:
    fee /= 3
    fee *= 3
    level *= 1.5
    level *= 2.5
#> $5 18
== a condition sees the exact running value
modifiers:
    level /= 2
    level = 100 when level > 2  #> $5 100
== a cost stops at zero and a value does not
modifiers:
    fee -= 9
    level -= 9  #> $0 -4
== the floor comes at the end
modifiers:
    fee -= 9
    fee += 6  #> $2 5
== a call from elsewhere gets the final value
modifiers:
    fee += level * 2
    level /= 2  #> $9 2
== a condition sees the parameters
modifiers:
    fee = 1 when player.seat == 1
    fee = 2 when player.seat == 2  #> $1 5
== replaced by name
modifiers:
    "Tax": fee += 1
-- variant
modifiers:
    "Tax": fee += 3  #> $8 5
== removed
modifiers:
    "Tax": fee += 1
-- variant
without modifier "Tax"  #> $5 5
== a misspelt name
modifiers:
    levle += 1  #! `level`
== the wrong kind
modifiers:
    fee = yes  #! needs
== the same unnamed modifier in two layers stacks
#> $20 5
modifiers:
    fee *= 2
-- variant
modifiers:
    fee *= 2
== the same unnamed modifier twice in a file stacks
#> $22 5
modifiers:
    fee *= 2
    fee += 1
    fee *= 2
""")
def test_modifiers(case):
    check(case, SHARED)
