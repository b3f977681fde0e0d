from fractions import Fraction
from itertools import pairwise, product
from pathlib import Path
from statistics import fmean

import pytest
from helpers import rules_from

from moviesdsl.engine.core.module import NOT_SHOWN, WHOLE_GAME
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.seats import read_seats

KEYS = ("comebacks", "decided", "lead_changes", "first_out")
RACE = """game "Race"
players 2
die d3: 1, 2, 3
player has:
    points = 0
rule take_turn(player):
    player.points += roll d3
phase play:
    take_turn(current)
ends when turn > 6
scoring:
    points: player.points
"""


def played(rules, players, games=1, engine="native", has_shape=True):
    runner = Runner(rules, read_seats(players, rules.ruleset), engine=engine, has_shape=has_shape)
    runner.play_all(range(games), outcomes := runner.new_outcomes())
    return list(outcomes.games()), runner


def shape_of_race(throws):
    points, leaders = [0, 0], [None]
    for turn, face in enumerate(throws):
        points[turn % 2] += face
        leaders.append(None if points[0] == points[1] else points.index(max(points)))
    winner, alone = leaders[-1], [each for each in leaders if each is not None]
    since = min(n for n in range(7) if set(leaders[n:]) == {winner})
    return (
        None if leaders[3] is None else winner not in (None, leaders[3]),
        None if winner is None else Fraction(since, 6),
        sum(one != other for one, other in pairwise(alone)),
    )


def test_it_agrees_with_every_way_that_a_small_game_can_go(figures):
    Path("race.rules").write_text(RACE)
    shape = figures("simulate race.rules --games 40000 --seed 1 --jobs 1")["shape"]
    ways = [shape_of_race(throws) for throws in product((1, 2, 3), repeat=6)]
    for key, column in zip(KEYS, zip(*ways, strict=True), strict=False):
        shown = [each for each in column if each is not None]
        low, high = shape[key]["interval"]
        assert shape[key]["mean"] == pytest.approx(fmean(shown), abs=high - low)
        assert high - low < 0.03
        assert shape[key]["games"] / 40_000 == pytest.approx(len(shown) / len(ways), abs=0.01)
    assert shape["first_out"] == {"mean": None, "interval": None, "games": 0}


def scripted(turns, more=""):
    lines = "".join(f"    if turn == {n}: {line}\n" for n, line in enumerate(turns, 1))
    return rules_from(f"""game "Script"
players 3
player has:
    points = 0
values:
    a = first(seats)
    b = first(p for p in seats if p.seat == 2)
    c = last(seats)
phase play:
{lines}ends when turn > {len(turns)}
scoring:
    points: player.points
{more}""")


@pytest.mark.parametrize("engine", ["native", "python"])
@pytest.mark.parametrize(
    ("turns", "more", "expected"),
    [
        # Drawing level and falling back is no change of lead, but it was not yet for good.
        (
            ["a.points = 1", "b.points = 1", "a.points = 2", "a.points = 3"],
            "",
            (None, 0.75, 0, None),
        ),
        (["a.points = 1", "a.points = 2", "b.points = 2", "b.points = 3"], "", (1, 1, 1, None)),
        (["a.points = 1", "a.points = 2", "b.points = 3", "a.points = 3"], "", (0, None, 1, None)),
        (["c.points = 9", "a.points = 1", "c.out = yes", "a.points = 2"], "", (1, 0.75, 1, 0.75)),
        (["a.points = -1", "b.points = -2"], "", (None, 1, 0, None)),
        (["a.points = 1"] * 4, "wins when turn > 4 and player == c", (1, 1, 1, None)),
    ],
    ids=["level", "overtaken", "shared win", "leader out", "below zero", "outright"],
)
def test_ties_and_other_edges(turns, more, expected, engine):
    (game,), _ = played(scripted(turns, more), "3", engine=engine)
    units = (1, WHOLE_GAME, 1, WHOLE_GAME)
    found = (None if n == NOT_SHOWN else n / u for n, u in zip(game.shape, units, strict=True))
    assert tuple(found) == expected


@pytest.mark.parametrize("name", ["official", "official-pitch"])
def test_both_engines_agree_and_the_game_is_as_it_was(name):
    rules = rules_from(on=name)
    games, native = played(rules, "4", 2)
    again, python = played(rules, "4", 2, "python")
    plain, unfollowed = played(rules, "4", 2, "python", has_shape=False)
    assert games == again and native.played_in_python == 0
    assert [game._replace(shape=()) for game in games] == plain
    assert native.counts == python.counts == unfollowed.counts
    assert any(game.shape[2] > 0 for game in games)


def test_a_seat_that_searches_plays_the_same_game(tiny, tmp_path):
    rules = rules_from((tmp_path / "tiny.rules").read_text())
    (game,), _ = played(rules, "search,bot")
    assert [game._replace(shape=())] == played(rules, "search,bot", has_shape=False)[0]
    assert game.shape[2] != NOT_SHOWN


def test_reading_the_scores_takes_none_of_the_turns_steps():
    heavy = "sum(count(m for m in 1 to 1000 if m < n) for n in 1 to 300)"
    text = RACE.replace("+= roll d3", f"+= 1 + {heavy}").replace("turn > 6", "turn > 2")
    _, runner = played(rules_from(f"{text}    slow: {heavy} if player.seat == 1 else 0\n"), "2")
    assert (runner.scoring_slip, runner.played_in_python) == ("", 0)


@pytest.mark.parametrize(
    "line",
    [
        "10 / player.points",
        "sum(count(m for m in 1 to 999 if m < n) for n in 1 to (7 - turn) * 999)",
    ],
)
def test_scoring_that_fails_in_mid_game_leaves_the_rest_native(line):
    rules = rules_from(f"{RACE}    late: {line}\n")
    games, runner = played(rules, "2", 50)
    assert runner.scoring_slip.startswith("test.rules:13: ") and runner.played_in_python == 1
    assert [game._replace(shape=()) for game in games] == played(rules, "2", 50, has_shape=False)[0]


def test_the_report_says_why_there_is_no_leader(run, figures):
    Path("race.rules").write_text(RACE)
    Path("late.rules").write_text(f"{RACE}    late: 10 / (turn - 3 + player.points - 1)\n")
    Path("none.rules").write_text(RACE.partition("scoring:")[0])
    command = "compare race.rules late.rules none.rules --games 40 --seed 1"
    shown = run(command).stdout
    assert "none.rules: There is no leader, since the rules have no `scoring:` lines." in shown
    assert "since the scores cannot be worked out in mid-game (late.rules:13: " in shown
    for each in figures(command)["runs"][1:]:
        assert {part["shape"][key]["mean"] for part in (each, each["change"]) for key in KEYS} == {
            None
        }
    assert "There is no leader, since the rules" in run("simulate none.rules --games 5").stdout


def test_a_catch_up_rule_is_found_though_it_favours_no_seat(figures, variant):
    variant("even", "settings:\n    target = 100")
    variant(
        "gift",
        "after take_turn:\n"
        "    if player.banked + 10 < max(p.banked for p in players): player.banked += 10",
    )
    command = "compare pig.rules even.rules gift.rules --players cautious,cautious --seed 1"
    base, even, gift = figures(command)["runs"]
    assert even["change"]["summary"] == "No change: every game came out the same."
    assert gift["shape"]["comebacks"]["interval"][0] > base["shape"]["comebacks"]["interval"][1]
    assert gift["change"]["shape"]["comebacks"]["interval"][0] > 0
    for words in ("Whoever leads at halfway loses", "the winner is ahead for good"):
        assert words in gift["change"]["summary"]
