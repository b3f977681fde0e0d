"""Named choices."""

from snippets import cases, check, expressions, shown

SHARED = """
choice rating: g, pg13 "PG-13", r
choice size: small, large
"""


@expressions("""
rating => g, PG-13 and r
pg13 == pg13 => yes
position(r, rating) => 3
{each: 1 for each in size} => small 1, large 1
""")
def test_value(expression, expected):
    assert shown(expression, SHARED) == expected


@cases("""
== state keyed by a choice
    stock[large] += 2
    say "{stock}"  #> small 1, large 3
table has:
    stock[size] = 1
== an extension reaches the base
    say "{stock}"  #> small 1, large 1, huge 1
table has:
    stock[size] = 1
-- variant
extend choice size: huge
== two choices never match
    say "{small == g}"  #! never match
== a member in quotes
    say "{small == "small"}"  #! without them
""")
def test_choices(case):
    check(case, SHARED)
