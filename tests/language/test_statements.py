"""Branches, loops, locals and `stop`."""

from snippets import cases, check


@cases("""
== else if
    for n in 1 to 3:
        if n == 1: say "one"  #> one
        else if n == 2: say "two"  #> two
        else: say "many"  #> many
== while
    let n = 1
    while n < 20:
        n *= 3
    say "{n}"  #> 27
== stop leaves the rule and not just the loop
    hunt
    say "back"
rule hunt:
    for n in 1 to 3:
        say "{n}"  #> 1
        stop
    say "never"
#> back
== and and or stop early
    say "{next_player != none and next_player.out} {yes or next_player.out}"  #> no yes
== a local shadows a setting
    let size = size + 1
    say "{size} {doubled}"  #> 4 6
settings:
    size = 3
values:
    doubled = size * 2
== a loop's name ends with the loop
    let n = 7
    for n in 1 to 2:
        say "{n}"
    say "{n}"
#> 1
#> 2
#> 7
== what is changed is located once
    next_up.points += 1
    say "{calls}"  #> 1
table has:
    calls = 0
player has:
    points = 0
rule next_up:
    calls += 1
    result = current
== a local ends with its block
    if yes:
        let inner = 1
    say "{inner}"  #! inner
== let twice
    let n = 1
    let n = 2  #! already
== a local keeps its kind
    let n = 1
    n = "a"  #! needs a number
== a setting cannot be assigned
    size = 2  #! modifiers
settings:
    size = 1
== a number is no condition
    if turn: stop  #! turn > 0
== a line after stop
    stop
    say "x"  #? never run
== number is a name
    let number = 4
    say "{number}"  #> 4
""")
def test_statements(case):
    check(case)
