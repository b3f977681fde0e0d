"""`before`, `after`, `instead of`, `usual` and `result`."""

from snippets import cases, check

SHARED = """
phase main once:
    let got = earn(current, 5)
    say "got {got}"
rule earn(player, amount: number):
    say "earn {amount}"
    result = amount
"""


@cases("""
== around the body and base first
after earn: say "after 1"
before earn: say "before 1"
-- variant
before earn: say "before 2"
after earn: say "after 2"
#> before 1
#> before 2
#> earn 5
#> after 1
#> after 2
#> got 5
== the last instead that applies
instead of earn: result = 1
-- variant
instead of earn when amount == 5: result = 2
-- variant
instead of earn when amount == 6: result = 3
#> got 2
== usual runs the next one down
instead of earn: result = usual(player, amount + 1)
-- variant
instead of earn: result = usual(amount: amount * 2) + 100
#> earn 11
#> got 111
== usual alone passes its result on
instead of earn: usual
#> earn 5
#> got 5
== after sees the first arguments and changes the result
instead of earn: usual(amount: 1)
after earn: result += amount
after earn when result == 6: result *= 2
after earn when result == 6: result = 0
#> earn 1
#> got 12
== stop leaves only the hook
before earn: stop
after earn: stop
#> earn 5
#> got 5
== for a player who has just gone out
instead of earn:
    player.out = yes
    result = 0
after earn: say "{player} {player.out}"
#> Ann yes
#> got 0
== a misspelt rule
after eran: stop  #! `earn`
== usual outside instead
after earn: usual  #! instead of
== an instead that gives no result
instead of earn: say "x"  #! never says
== a result of another kind
after earn: result = "a"  #! needs a number
== a hook on a value
values:
    level = 1
after level: stop  #! modifiers
""")
def test_hooks(case):
    check(case, SHARED)
