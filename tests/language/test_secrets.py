"""Who has seen what."""

from snippets import cases, check

SHARED = """
player has:
    secret code = 7
table has:
    secret prize = 3
"""


@cases("""
== a player sees their own
    say "{seen(current.code, current)} {seen(current.code, seats[2])}"  #> yes no
== no one sees the table's
    say "{any(seen(prize, p) for p in players)}"  #> no
== revealed to some and then to all and then hidden
    reveal prize to others(current)
    say "{[seen(prize, p) for p in players]} {seen(prize)}"  #> no, yes and yes no
    reveal prize to current
    say "{seen(prize)}"  #> yes
    hide prize
    say "{seen(prize, current)}"  #> no
== hiding leaves it with its owner
    reveal current.code
    hide current.code
    say "{[seen(current.code, p) for p in players]}"  #> yes, no and no
== said to some
    say "psst" to current  #> (Ann) psst
    say "hush" to others(current)  #> (Bo, Cy) hush
== revealing what is no secret
    reveal turn  #! needs a secret
== shown as does not leak a secret to a strategy
    let got = ask current n text "?"
    say "{got}"  #> blind
table has:
    secret k = 42
record r:
    a = 1
    shown as "{k}"
strategy bot:
    n: "{r()}"
    n: "blind"
""")
def test_secrets(case):
    check(case, SHARED)
