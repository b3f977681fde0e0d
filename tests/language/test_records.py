"""Records: making, comparing and showing them."""

from snippets import cases, check, expressions, shown

SHARED = """
record pet:
    name: text
    legs = 4
    keeper: player = none
"""


@expressions("""
pet("Rex").legs => 4
pet("Tweety", 2).legs => 2
pet(legs: 3, name: "Rex").name => Rex
pet("Rex").keeper => none
pet("Rex") => Rex
pet("Rex") == pet("Rex") => yes
pet("Rex") != pet("Rex", 3) => yes
pet("Rex") in [pet("Rex")] => yes
pet("Rex", 7 / 2).legs => 3
""")
def test_value(expression, expected):
    assert shown(expression, SHARED) == expected


@cases("""
== shown as
    say "{pair(1, 2)}"  #> 1-2
record pair:
    low = 0
    high = 0
    shown as "{low}-{high}"
== changing a part
    let rex = pet("Rex")
    rex.legs -= 1
    say "{rex.legs} {pet("Rex").legs}"  #> 3 4
== a variant adds a part
    say "{pet("Rex").legs}"  #> 4
-- variant
pet has:
    age = 2
after end_game:
    say "{pet("Rex").age}"  #> 2
== an unknown part
    say "{pet("Rex").leg}"  #! `legs`
== a part of the wrong kind
    say "{pet(4)}"  #! needs text
== removing a record removes that one
    let a = r()
    let b = r()
    let kept = [a, b] - b
    a.n = 5
    say "{kept}"  #> 5
record r:
    n = 0
== a starting value can use its own player
    say "{[p.c for p in players]}"  #> 1, 2 and 3
player has:
    c = player.seat
== state may start from state declared further down
    say "{a}"  #> 2
table has:
    a = b + 1
    b = 1
""")
def test_records(case):
    check(case, SHARED)
