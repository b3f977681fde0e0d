"""What `check` advises is true, and it keeps quiet about rules that are right."""

import re
from pathlib import Path

import pytest
from helpers import mistake_in
from snippets import cases, check

SHARED = """
table has:
    queue = [4, 5]
    pot = 0
deck pack of card:
    | title   | suit  |
    | "Queen" | "red" |
    | "Jack"  | "red" |
    | "Jack"  | "tan" |
"""


@cases(r"""
== a bad row casts no doubt on the columns
    say "{first(pile).hue}"
deck pile of tile:
    | hue  | size |
    | 1, x | 1    |     #! just one thing
    shown as "{hue}"
== nor does a bad heading
    say "{first(pile).hue}"
deck pile of tile:
    | "hue" | size |    #! names its columns
    | 1     | 1    |
== the advice about dice works
    say "{pot}"         #> 3
die unit: 1, 1
after setup:
    let n = 3
    pot = sum(roll unit for throw in 1 to n)
== an unknown function
    tidy_away(player)   #! rule tidy_away(player):
values:
    a = root_of(pot)    #! `root_of(pot) = ...` under `values:`
    b = floor(pot / 2)  #! rounded down when it is kept
    c = cuont(queue)    #! Did you mean `count`?
""")
def test_mistakes(case):
    check(case, SHARED)


@cases(r"""
== a parameter that is set in vain
    serve(queue)
    say "{queue}"               #> 4 and 5
rule serve(line):
    pot += first(line)
    for n in [4, 5]:
        line -= n               #? changes nothing outside
== a copy of state that is set in vain
    let line = queue
    line[1] = 9                 #? Change `queue` itself
    say "{queue}"               #> 4 and 5
== a hook that forgets usual
    add(1)
    say "{pot}"                 #> 0
rule add(amount):
    pot += amount
instead of add:
    amount = 2                  #? usual(amount: ...)
== copies that are used
    spend(5)
    say "{pot}"                 #> 3
rule spend(budget):
    let left = pot
    while left < 1:
        left += 1
    if budget > 2:
        pot += 1
        budget -= 2
    if budget > 2:
        pot += 2
        budget -= 2
instead of spend:
    budget += 1
    usual
""")
def test_lost_changes(case):
    check(case, SHARED)


@cases(r"""
== a pass that costs something
    if not ask player ready "Ready?": stop                      #< Ann: yes
    let stake = ask player optional stake number from 1 to 3 "?"    #? never stopped
    if stake == 0:                                              #< Ann: pass
        pot += 1
    say "{pot}"                                                 #> 1
== a game that stops for nothing
    let call = ask player optional call "?"                     #? never stopped
    say "{call}"                                                #< Ann: pass
#> no
== an interruption
    if not ask player ready "Ready?": stop                      #< Ann: yes
    let stake = ask player optional stake number from 1 to 3 "?"    #< Ann: 2
    if stake == 0:
        stop
    say "{stake}"                                               #> 2
== the advice about waiting works
    if not ask player stay:                                     #< Ann: pass
        pot += 1
    say "{pot}"                                                 #> 1
optional question stay(player):
    prompt "?"
    wait "Your move." when yes
== what a pass gives
    let a = ask player optional a money from $1 to $3 "?"       #< Ann: pass
    let b = ask player optional b several of queue "?"          #< Ann: pass
    let c = ask player optional c text "?"                      #< Ann: pass
    let d = ask player optional d one of queue "?"              #< Ann: pass
    let e = ask player optional e one of players "?"            #< Ann: pass
    let f = ask player f "?"                                    #< Ann: no
    let g = ask player optional g number from 0 to 1 for each queue "?"     #< Ann: pass
    say "{a}, {b}, [{c}], {d}, {e}, {g}"        #> $0, nothing, [], 0, none, nothing
""")
def test_optional_questions(case):
    check(case, SHARED)


@cases(r"""
== fractions in a list that is written out
    let n = 3
    let total = sum([n / 2, n / 2])         #? before `sum`
    let most = max([n / 2, n / 3]) * 2      #? before `max`
    let rates = [0.5, 2]                    #? becomes 0
    say "{total} {most}"                    #> 2 2
== rounding that changes nothing, or is plain to see
    let n = 3
    let most = max([n / 2, n / 3])
    let halves = [n / 2, n / 2]
    say "{most} {sum(halves)} {sum(m / 2 for m in [n, n])}"     #> 1 2 3
""")
def test_rounding(case):
    check(case, SHARED)


@cases(r"""
== a title among cards
    let hand = [c for c in pack if c.suit == "tan"]
    say "{"Jack" in hand} {"Queen" in hand} {"Queen" not in hand}"   #> yes no yes
    hand += "Queen"
    say "{"Queen" in hand} {"Queen" == last(hand)}"                  #> yes yes
    hand -= "Queen"
    say "{hand} {"Jack" in skip(1, hand)}"                           #> Jack no
== a title that is not in the deck
    say "{"Quean" in pack}"         #! Did you mean `Queen`?
== a title that stands for one of several
    let top = last(pack)
    let same = top == "Jack"        #? compare `top.title`
    say "{same}"                    #> no
""")
def test_titles(case):
    check(case, SHARED)


ENDLESS = """\
game "Race"
players 2
seats "Mum", "Dad"
player has:
    steps = 0
phase racing:
    player.steps += 1
    if player.steps > 5:
        player wins
"""


@pytest.mark.parametrize(
    ("slip", "wrong", "right"),
    [
        ("before racing:\n    say 1", "before racing:", "phase interval once before racing:"),
        ("after racing:\n    say 1", "after racing:", "phase interval once before racing:"),
        ("phase nap once after racing:\n    say 1", "after racing", "before racing"),
        ("after setup:\n    Dad.steps = 1", "Dad", "seats[2]"),
    ],
)
def test_advice_that_is_followed_leaves_nothing_to_say(run, slip, wrong, right):
    slip = slip.replace("say 1", 'say "Rest."')
    Path("race.rules").write_text(f"{ENDLESS}{slip}\n")
    assert f"`{right}`" in run("check race.rules", status=0 if "nap" in slip else 1).output
    Path("race.rules").write_text(f"{ENDLESS}{slip.replace(wrong, right)}\n")
    assert not re.search("error|warning", run("check race.rules").output)


@pytest.mark.parametrize(
    ("typed", "cure"), [("say Go (now)", 'say "Go (now)"'), ('say("Go")', 'say "Go"')]
)
def test_quotes_are_put_round_all_of_a_line(typed, cure):
    assert f"`{cure}`" in mistake_in(f"{ENDLESS}    {typed}\n")
