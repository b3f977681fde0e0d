"""Strategies, and what they fall back on."""

import pytest
from helpers import play
from snippets import HEADING, cases, check

from moviesdsl.engine.loader import RuleFile, check_files

SHARED = """
phase main once:
    let got = ask current guess
    say "{got}"
question guess(player):
    prompt "?"
    answer one of (1 to 9)
table has:
    secret prize = 3
player has:
    secret code = 7
strategy bot:
    guess: 9
"""


@cases("""
== the first line that applies
strategy keen:
    guess: 1 when turn > 1
    guess: 2
    guess: 3
#> 2
== options
strategy keen:
    guess: count(options) - 1  #> 8
== its own secret
strategy keen:
    guess: player.code  #> 7
== another player's secret
strategy keen:
    guess: left_of(player).code  #> 9
== a secret behind a value
values:
    peek = sum(prize for n in [1])
strategy keen:
    guess: peek  #> 9
== a secret behind a modifier
values:
    peek = 1
modifiers:
    peek += 1 when prize == 3
strategy keen:
    guess: peek  #> 9
== a secret that it has been shown
rule setup: reveal prize to current
strategy keen:
    guess: prize  #> 3
== an illegal answer
strategy keen:
    guess: 10  #> 9
== steps that give no result
strategy keen:
    guess:
        if turn > 1: result = 1
#> 9
== a variant's lines come first
strategy keen:
    guess: 1
-- variant
strategy keen:
    guess: 2  #> 2
== an inline question shows the names in its prompt
rule setup:
    let pot = 4
    let got = ask current bid number from 0 to 99 "{pot} at stake"
    say "{got}"  #> 5
strategy keen:
    bid: pot + 1  #> 9
== and hides the other locals
rule setup:
    let pot = 4
    let n = ask current bid number from 0 to pot "?"
strategy keen:
    bid: pot  #! pot
== an optional question that it leaves out is passed
rule setup:
    let got = ask current optional call "?"
    say "{got}"  #> no
strategy keen:
    guess: 1  #> 1
== like another, after its own lines and before bot's
rule setup:
    let got = ask current bid number from 0 to 99 "?"
    say "{got}"  #> 5
strategy shy:
    bid: 5
    guess: 1
strategy keen like shy:
    bid: 6 when turn > 1
    guess: 2  #> 2
== like one that there is not
strategy shy:
    guess: 1
strategy keen like shyy:  #! `shy`
    guess: 2
== usual is what bot would answer
strategy keen:
    guess: usual - 2  #> 7
== usual in a condition, and in steps
strategy keen:
    guess: 1 when usual < 9
    guess:
        if usual == 9: result = usual / 3  #> 3
== a line with usual is skipped where bot has no answer
rule setup:
    let got = ask current bid number from 0 to 99 "?"
    say "{got}"  #> 5
strategy keen:
    bid: usual + 1
    bid: 5  #> 9
== and where bot gives none
rule setup:
    let got = ask current optional friend one of players "?"
    say "{got == current}"  #> yes
strategy bot:
    friend: none
strategy keen:
    friend: none when usual.code == 7
    friend: player  #> 9
== usual is the same by chance as bot's own answer
rule setup:
    let got = ask current bid number from 0 to 999999 "?"
    say "{got mod 2}"  #> 0
strategy bot:
    bid: random(1 to 99999)
strategy keen:
    bid: usual + usual  #> 9
== bot has no usual
strategy bot:
    guess: usual  #! this is `bot`
== usual takes no brackets here
strategy keen:
    guess: usual(player)  #! Remove the brackets
== the ends of a range
rule setup:
    let pot = 40
    let got = ask current bid number from 10 to pot "?"
    say "{got}"  #> 25
strategy keen:
    bid: (lowest + highest) / 2  #> 9
== the ends and the things of a number for each
rule setup:
    let got = ask current split number from 1 to 6 for each [3, 4] "?"
    say "{got}"  #> 3 6, 4 1
strategy keen:
    split: {each: highest if each == 3 else lowest for each in options}  #> 9
== the rules' own highest comes first
settings:
    highest = 12
rule setup:
    let got = ask current bid number from 10 to 40 "?"
    say "{got}"  #> 15
strategy keen:
    bid:
        let lowest = 3
        result = highest + lowest  #> 9
== an answer of the wrong kind
strategy keen:
    guess: yes  #! needs a number
== an unknown question
strategy keen:
    gues: 1  #! `guess`
== it cannot change the game
strategy keen:
    guess:
        prize = 1  #! change
""")
def test_strategies(case):
    check(case, SHARED, kind="keen")


@cases("""
== a default is played
default strategy keen:
    guess: 1  #> 1
== a plain one above takes its place, and its gaps fall to `bot`
default strategy keen:
    guess: 1
-- variant
strategy keen:
    guess: 2 when turn > 1  #> 9
== another strategy leaves it alone
default strategy keen:
    guess: 1  #> 1
-- variant
strategy idle:
    guess: 2
== an extension goes in front
default strategy keen:
    guess: 1
-- variant
extend strategy keen:
    guess: 2  #> 2
== and its gaps fall to the default
default strategy keen:
    guess: 1  #> 1
-- variant
extend strategy keen:
    guess: 2 when turn > 1
== an extension goes with its default
default strategy keen:
    guess: 1
-- variant
extend strategy keen:
    guess: 2
-- variant
strategy keen:
    guess: 3 when turn > 1  #> 9
== an extension of the plain one stays
default strategy keen:
    guess: 1
-- variant
strategy keen:
    guess: 3
-- variant
extend strategy keen:
    guess: 2  #> 2
== a plain one below does not drop a default
strategy keen:
    guess: 1
-- variant
default strategy keen:
    guess: 2  #> 2
== dropped lines are still checked
default strategy keen:
    guess: yes  #! needs a number
-- variant
strategy keen:
    guess: 2
== nothing to extend
extend strategy keen:  #! without `extend`
    guess: 2
== `default` is still a name
record default:
    size = 1
default has:
    weight = 2
strategy keen:
    guess: default().weight  #> 2
""")
def test_default_strategies(case):
    check(case, SHARED, kind="keen")


@pytest.mark.parametrize("order", [1, -1])
def test_a_plain_strategy_drops_what_a_variant_beside_it_adds_to_the_default(order):
    base = RuleFile("base", f"{HEADING}{SHARED}default strategy keen:\n    guess: 1\n", ())
    variants = [
        RuleFile("adds", 'variant "Adds"\nextend strategy keen:\n    guess: 2\n', (0,)),
        RuleFile("own", 'variant "Own"\nstrategy keen:\n    guess: 3 when turn > 1\n', (0,)),
    ]
    assert play(check_files([base, *variants[::order]]), "keen,keen,keen")[1][0] == "9"
