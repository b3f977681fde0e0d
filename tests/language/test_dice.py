"""Dice and their faces."""

from snippets import cases, check, expressions, said, shown

SHARED = """
die fives: 5, 5
die starry: star
die mixed: 1 to 3, star
"""


@expressions("""
roll fives + 1 => 6
roll 3 fives => 15
roll d1 => 1
roll starry == star => yes
roll fives == star => no
roll fives == 5 => yes
roll fives in [4, 5] => yes
5 in fives.faces => yes
mixed.faces => 1, 2, 3 and star
sum(d6.faces) => 21
max(roll fives, 2) => 5
sorted(distinct([roll d6 + 0 for n in 1 to 200])) => 1, 2, 3, 4, 5 and 6
""")
def test_value(expression, expected):
    assert shown(expression, SHARED) == expected


@cases("""
== a roll can be added to
    let total = roll fives
    total += roll fives
    say "{total}"  #> 10
== a die as a parameter
    throw(fives)  #> 5
rule throw(die):
    let face = roll die
    say "{face}"
== a variant replaces a die
    let face = roll d6
    say "{face}"  #> 9
-- variant
die d6: 9
== no dice in text
    say "{roll d6}"  #! braces
== no dice in a value
    say "{luck}"
values:
    luck = roll d6  #! roll
== no dice in the condition of a hook
    say "x"
after setup when roll d6 == 1:  #! roll
    say "y"
== a star is not a number
    let f = first(s.faces)
    say "{f == 1} {f in [1]}"  #> no no
die s: star, 1, 2
== a star on the official die is not 6
    say "{last(s.faces) == 6}"  #> no
die s: 1, 2, 3, 4, 5, star
== in agrees with ==
    say "{B2.row == 2} {2 in [B2.row]}"  #> yes yes
grid board: 2 by 2
== a fraction is no face
    say "{3.5 in d6.faces}"  #> no
== a face that is none equals no number
    say "{thrown == 3}"  #> no
table has:
    thrown: face = none
""")
def test_dice(case):
    check(case, SHARED)


def test_the_seed_decides_the_dice():
    case = '    let rolls = [roll d20 for n in 1 to 9]\n    say "{rolls}"'
    assert said(case, seed=5) == said(case, seed=5) != said(case, seed=-5)
