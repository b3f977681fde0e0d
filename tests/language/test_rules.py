"""Rules, values, their results, and what their parameters are taken to be."""

from snippets import cases, check


@cases("""
== stop keeps the result so far
    let signs = [sign(5), sign(-5)]
    say "{signs}"  #> 1 and -1
rule sign(n: number):
    result = 1
    if n > 0: stop
    result = -1
== a result that is never set is blank
    let won = prize
    say "{won}"  #> $0
rule prize gives money:
    if no: result = $5
== recursion
    say "{factorial(5)}"  #> 120
values:
    factorial(n: number) gives number:
        result = 1 if n == 0 else n * factorial(n - 1)
== named arguments
    say "{less(b: 1, a: 5)}"  #> 4
values:
    less(a: number, b: number) = a - b
== a value is worked out afresh
    pot += 2
    say "{doubled}"  #> 4
table has:
    pot = 0
values:
    doubled = pot * 2
== a rule with no result gives nothing
    let n = greet  #! result
rule greet:
    say "hi"
== a value cannot change the game
    say "{sneaky}"
table has:
    pot = 0
values:
    sneaky:
        pot += 1  #! change
        result = 1
== a value in terms of itself
    say "{a}"
values:
    a = a + 1  #! itself
== a result becomes money as a let does
    let got = total
    say "{got}"  #> $5
rule total:
    result = 0
    result += $5
""")
def test_results(case):
    check(case)


@cases("""
== a parameter is of the kind that it is named for
    describe(current, large)
choice size: small, large
rule describe(player, size):
    say "{player.seat} {size}"  #> 1 large
== left-out arguments are taken by name
    for player in take(2, reversed(players)):
        say "{fee}"
#> $3
#> $2
costs:
    fee(player) = $1 * player.seat
== a kind is learnt from the call
    tell($5)
rule tell(amount):
    say "{amount}"  #> $5
== calls that disagree
    tell(5)
    tell("a")  #! needs a number
rule tell(amount):
    say "{amount}"
== a left-out argument that is nowhere to be found
    tell  #! amount
rule tell(amount: number):
    say "{amount}"
== too many arguments
    tell(1, 2)  #! tell
rule tell(amount: number):
    say "{amount}"
""")
def test_parameters(case):
    check(case)
