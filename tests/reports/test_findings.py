"""What a report says beyond its JSON."""

import re
from pathlib import Path

import pytest

# Each throws one die, and whoever opens has a start. `lots` has chance pick who that is.
START = """\
game "Start"
players 2
seats "Ann", "Bo"
settings:
    edge = 2
    lots = no
player has:
    points = 0
rule setup:
    if lots and roll d6 > 3:
        current = left_of(current)
    current.points = edge
phase play while turn <= 2:
    player.points += roll d6
scoring:
    points: player.points
"""
FEW = "--games 600 --seed 1 --jobs 1"


@pytest.fixture(autouse=True)
def start(run):
    Path("start.rules").write_text(START)
    Path("even.rules").write_text(
        'variant "Even"\nextends "start.rules"\nsettings:\n    edge = 0\n'
    )
    Path("own.rules").write_text(
        'variant "Own"\nextends "start.rules"\nsettings:\n    new back = 0\n'
        "after setup:\n    left_of(current).points += back\n"
    )


@pytest.mark.parametrize(
    ("command", "opening"),
    [
        ("compare start.rules even.rules", "even.rules is fairer: the seats win 4"),
        ("compare even.rules start.rules", "even.rules is fairer: the seats win 4"),
        ("compare start.rules even.rules --set lots=yes", "even.rules is fairer: the places in"),
        ("sweep own.rules --vary back=0,2,4", "back=2 is the fairest of these: the seats win 4"),
        ("compare start.rules even.rules even.rules", "even.rules looks the fairest of these"),
        ("compare start.rules start.rules", "start.rules against"),
        ("sweep own.rules --vary back=0,4", "back=4 against"),  # as unfair, the other way
        ("compare start.rules even.rules --players bot,random", "even.rules against"),
        ("compare start.rules even.rules --games 12", "even.rules against"),
    ],
)
def test_a_ruleset_is_called_fairer_only_if_it_clearly_is(run, command, opening):
    name, rest = command.split(maxsplit=1)
    lines = run(f"{name} {FEW} {rest}").stdout.splitlines()
    assert next(it for it in lines if "different games" not in it).startswith(opening)


def test_a_change_over_fewer_games_than_its_figures_is_explained(run):
    note = "A change counts only the games that show it both ways"
    assert note in run(f"compare start.rules even.rules {FEW}").stdout
    assert note not in run(f"compare start.rules start.rules {FEW}").stdout


@pytest.mark.parametrize(
    ("rules", "name", "advice"),
    [
        ("own.rules", "back", "On line 4 of own.rules, change the number to 2."),
        ("even.rules --with own.rules", "edge", "On line 4 of even.rules, change the number to 0."),
        ("own.rules", "edge", "Paste this into your variant:\nsettings:\n    edge = 0\n"),
    ],
)
def test_tune_does_not_have_a_setting_given_twice(run, rules, name, advice):
    assert advice in run(f"tune {rules} --vary {name}=0:4 {FEW}", "--aim", "Ann wins=50%").stdout


def test_a_setting_that_one_ruleset_lacks_says_which(run):
    told = run("compare start.rules own.rules --set back=1", status=1).stderr
    assert "does not fit start.rules" in told and "`movies sweep`" in told
    assert "sweep" not in run("simulate start.rules --set back=1", status=1).stderr


def test_the_page_of_a_tuning_gives_the_rules_with_the_answer(run):
    run(f"tune even.rules --vary edge=0:4 {FEW} --html page.html", "--aim", "Ann wins=78%")
    assert "Edge: 2." in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("share", "is_warned"), [("25%", True), ("50%", False)])
def test_an_aim_that_forgets_the_teams_is_warned_of(run, share, is_warned):
    Path("pairs.rules").write_text('variant "Pairs"\nextends "start.rules"\nplayers 4\nteams 2\n')
    shown = run(f"tune pairs.rules --vary edge=-4:4 {FEW} --within 6", "--aim", f"Ann wins={share}")
    assert ("not a fair share, which is 50%" in shown.stdout) == is_warned


def test_more_values_are_not_advised_where_the_figure_has_levelled_off(run):
    shown = run(f"tune start.rules --vary edge=-20:3 {FEW}", "--aim", "Ann wins=99%", status=1)
    assert "try higher values" in shown.stdout
    aim = ("--aim", "max(edge, 2)=0")
    shown = run(f"tune start.rules --vary edge=1:6 {FEW}", *aim, status=1).stdout
    assert "levelled off" in shown


def test_a_setting_without_its_new_is_one_mistake_though_a_sentence_shows_it(run):
    Path("slip.rules").write_text(
        'variant "Slip"\nextends "start.rules"\nsettings:\n    bonus = 1\n'
        'after setup:\n    "A start of {bonus}."\n    current.points += bonus\n'
    )
    assert run("check slip.rules", status=1).output.count("error:") == 1


def test_each_ruleset_that_is_too_close_to_call_has_its_own_range(run):
    shown = run(f"compare start.rules even.rules even.rules {FEW}").stdout
    assert re.search(r"more --games to be sure that it beats even.rules \(4\d% to 5\d%\)", shown)


@pytest.mark.parametrize(("start", "is_even"), [(0, True), (2, False)])
def test_an_aim_at_one_seat_of_three_shows_the_others(run, start, is_even):
    Path("three.rules").write_text(
        f'game "Three"\nplayers 3\nseats "Ann", "Bo", "Cy"\nsettings:\n    edge = 0\n'
        "player has:\n    points = 0\nphase play while turn <= 3:\n"
        f"    player.points = roll d6 + [edge, {start}, 0][player.seat]\n"
        "scoring:\n    points: player.points\n"
    )
    aim = ("--aim", "Ann wins=33%", "--within", "5")
    shown = run(f"tune three.rules --vary edge=-1:3 {FEW}", *aim).stdout
    assert re.search(r"With edge = \d, Ann wins \d\d%, Bo wins \d\d% and Cy wins \d\d%", shown)
    assert ("That is not even" not in shown) == is_even


def test_an_aim_that_is_missed_says_how_to_try_the_nearest(run):
    shown = run(f"tune start.rules --vary edge=0:2 {FEW}", "--aim", "Ann wins=99%", status=1)
    assert "To try the nearest:\n  --set edge=2\n" in shown.stdout


def test_an_aim_of_fairness_is_sent_to_sweep(run):
    assert "`movies sweep`" in run("tune start.rules --vary edge=0:2 --aim fair", status=2).stderr
