"""Faults that fuzzing, or reading the optimiser, brought to light. Each case is also simulated."""

import sys

import pytest
from helpers import mistake_in, play, rules_from
from snippets import cases, check

from moviesdsl import api
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.loader import load
from moviesdsl.play.logs.scenario import run_scenario

BOARD = """
grid board: 2 by 2
table has:
    won = 0
scoring:
    points: won
"""


@cases("""
== dividing by a fraction that is zero
    let half = 1
    won = half / (won / half)  #!! divides by zero
""")
def test_arithmetic(case):
    check(case, BOARD)


@cases(f"""
== a remembered value compares records, which can change
    won = alike
    A1.pet.legs = 3
    won = 10 * won + alike
    say "{{won}}"  #> 41
record beast:
    legs = 4
space has:
    pet = beast()
values:
    alike = count(space for space in board if space.pet == A1.pet)
== a remembered value looks for a record in a list
    won = alike
    A1.pet.legs = 3
    won = 10 * won + alike
    say "{{won}}"  #> 41
record beast:
    legs = 4
space has:
    pet = beast()
values:
    alike = count(space for space in board if space.pet in [A1.pet])
== a loop at the start of a long sum is run once
    let total = sum(bump for each in 1 to 2){" + 1" * 40}
    say "{{won}} {{total}}"  #> 2 42
rule bump:
    won += 1
    result = 1
== a strategy cannot count a secret through a value
    won = ask current pick
    say "{{won}}"  #> 1
player has:
    secret hand = [1, 2]
values:
    held(player) = player.hand
question pick(player):
    prompt "?"
    answer number from 1 to 3
strategy bot:
    pick: max(count(held(other)) for other in players)
    pick: 1
== a strategy cannot count a secret through a constant condition
    won = ask current pick
    say "{{won}}"  #> 1
table has:
    secret pile = [1, 2]
question pick(player):
    prompt "?"
    answer number from 1 to 3
strategy bot:
    pick: count(pile if yes else [1])
    pick: 1
== a strategy cannot search among secrets, even those it would not reach
    reveal A2.is_hot
    reveal B1.is_hot
    won = ask current pick
    say "{{won}}"  #> 3
space has:
    secret is_hot = no
values:
    hot = [space for space in board if space.is_hot]
question pick(player):
    prompt "?"
    answer number from 1 to 3
strategy bot:
    pick: count(connected(A1, hot))
    pick: 3
""")
def test_speed_changes_nothing(case):
    check(case, BOARD)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("several of [0, 1, 2]", "number from 0 to 3"),
        ("several of players", "one of players"),
        ("several of players", "several of players"),
        ("several of players", 'text like ["Ann again", "/ or not"]'),
        ('several of ["Rocky", "Rocky 2", "2"]', "yes or no"),
        ('several of ["/", "="]', 'one of ["/", "="]'),
        ("number from 0 to 2 for each [0, 1]", "number from 0 to 3"),
        ('number from 0 to 2 for each ["1", "2"]', "yes or no"),
        ('number from 0 to 2 for each ["Rocky", "Rocky 2"]', "yes or no"),
        ("one of players", 'several of players typed "_ extra"'),
        ("several of players", 'number from 0 to 1 for each players typed "_ extra"'),
        ('number from 0 to 2 typed "give _"', 'money from 0 to 2 typed "give _"'),
        ('several of players typed "give _"', 'several of players typed "give _"'),
        ("yes or no", 'text like ["=sum", ", and so"]'),
    ],
)
def test_an_answer_is_read_back_as_it_was_given(first, second):
    rules = rules_from(f"""
        game "Test"
        players 3
        form wish(player):
            prompt "?"
            early: {first}
            late: {second}
        phase main:
            let wished = ask current wish
            say "{{wished.early}}; {{wished.late}}"
        ends when turn > 20
    """)
    game = api.Rules(rules).new_game(["Ann", "Bo", "Cy"])
    while game.question:
        game.answer(game.suggest("random"))
    assert game.transcript == play(rules, "Ann=random,Bo=random,Cy=random")[1]


@cases("""
== a stroke ends a list
    let wished = ask current wish  #< Ann: 1 2 / 3
    say "{wished.kept}; {wished.bid}"
#> 1 and 2; 3
form wish(player):
    prompt "?"
    kept: several of [1, 2, 3]
    bid: number from 0 to 3
""")
def test_typing(case):
    check(case)


@pytest.mark.parametrize(
    "text", ['expect: "\\U00110000"', "%YAML 1." + "1" * 5000 + "\n---"], ids=["escape", "version"]
)
def test_numbers_that_yaml_cannot_hold(text, tmp_path):
    (tmp_path / "case.yaml").write_text(f"{text}\nrules: official\n")
    assert "This is not YAML" in str(run_scenario(tmp_path / "case.yaml"))


def test_two_parts_of_a_form_cannot_be_typed_alike():
    parts = "".join(
        f'    {name}: number from 0 to 9 typed "for _ rounds"\n' for name in ("one", "other")
    )
    assert "typed the same way" in mistake_in(
        f'variant "V"\nextend form offer:\n{parts}', on="official"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_link_cannot_make_another_file_pass_for_rules(tmp_path):
    (tmp_path / "diary.txt").write_text("my private words\n")
    (tmp_path / "link.rules").symlink_to("diary.txt")
    (tmp_path / "mine.rules").write_text('variant "V"\nextends "link.rules"\n')
    with pytest.raises(Mistake, match="is a link") as caught:
        load(str(tmp_path / "mine.rules"))
    assert "private" not in str(caught.value)
