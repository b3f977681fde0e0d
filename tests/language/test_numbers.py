"""Whole numbers, money, and fractions that are exact until they are kept."""

from snippets import cases, check, expressions, shown


@expressions("""
1 + 2 * 3 => 7
(1 + 2) * 3 => 9
10 - 3 - 2 => 5
7 / 2 => 3
-7 / 2 => -4
7 / -2 => -4
7 / 2 * 2 => 7
1 / 3 + 1 / 3 + 1 / 3 => 1
0.1 + 0.2 == 0.3 => yes
7 / 2 > 3 => yes
7 / 2 == 3 => no
1 / turn / 3 * 3 => 1
10 / (1 / 2) => 20
10 / 0.3 => 33
-(7 / 2) => -4
abs(-7 / 2) * 2 => 7
min(7 / 2, 4) * 2 => 7
(1.5 if turn == 1 else 2) * 2 => 3
sum(n / 2 for n in [1, 1, 1]) * 2 => 3
max(n / 2 for n in [1, 3]) * 2 => 3
10% of 55 => 5
12.5% of 80 => 10
50% of 50% of 10 => 2
10% of 50 + 1 => 6
7 mod 3 => 1
-7 mod 3 => 2
3.5 in [3] => no
25k => 25000
$1,000 + 1 => $1,001
$1.5m => $1,500,000
$10,000 * 1.5 => $15,000
$5 - $1,005 => -$1,000
$10 + 5 => $15
$10 / 4 => $2
$10 / $5 => 2
10% of $250 => $25
max(1, $2) => $2
1 if no else 2 if no else 3 => 3
not 1 > 2 and (no or yes) => yes
""")
def test_value(expression, expected):
    assert shown(expression) == expected


@cases("""
== let rounds down
    let half = 7 / 2
    say "{half * 2}"  #> 6
== a change rounds down once
    let n = 5
    n *= 1.5
    say "{n}"  #> 7
    n -= 0.5
    say "{n}"  #> 6
    n /= -4
    say "{n}"  #> -2
== an argument rounds down
    say "{twice(7 / 2)}"  #> 6
values:
    twice(n: number) = n * 2
== a total becomes money
    let total = 0
    total += $5
    say "{total}"  #> $5
== keeping a fraction is warned of
    let rate = 1.5  #? becomes 1
== thousands in arguments
    say "{max(1, 200,000)}"  #! 200
== dividing by a written zero
    say "{1 / 0}"  #! zero
== text is no number
    say "{1 + "2"}"  #! needs a number
== mod is exact
    say "{5 mod 2.5}"  #> 0
== mod by a half does not divide by zero
    say "{5 mod 0.5}"  #> 0
== a fraction of a roll is rounded when it is added
    current.purse += roll one / 2 + 1
    current.purse -= 110% of 5
    say "{current.purse}"  #> -$5
die one: 1
player has:
    purse = $0
""")
def test_numbers(case):
    check(case)
