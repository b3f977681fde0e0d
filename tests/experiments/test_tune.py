"""`tune` and a sweep of two settings, on games whose answers are planted."""

import csv
import json
import shlex
from pathlib import Path
from random import Random

import pytest

from moviesdsl.experiments.batch import BatchPlayer
from moviesdsl.experiments.tune.search import CHECKED, REFINED, SCANNED, Reading, Search, roundest

pytestmark = pytest.mark.slow
# A game lasts `laps` rounds. The first seat wins `edge` games in 100, and the second the rest.
PLANTED = """game "Planted"
players 2
settings:
    laps = 2
    edge = 50
    loud = no
costs:
    fee(player) = $10
table has:
    draw = 0
player has:
    points = 0
phase play:
    if turn == 1: draw = 10 * (roll d10) + (roll d10) - 10
    first(seats).points = 1 if draw <= edge else -1
die d10: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
ends when round > laps
scoring:
    points: player.points
"""
TUNE = "tune planted.rules --seed 1 --jobs 1 --players Ann=bot,Bo=bot"
FEW = f"{TUNE} --engine python --games 3"


@pytest.fixture(autouse=True)
def planted(tmp_path):
    (tmp_path / "planted.rules").write_text(PLANTED)


def searched(curve, low, high, target, check=None, noise=0):
    def reading(figure):
        if figure is None:
            return None
        return Reading(figure - target, figure - target - 2 * noise, figure - target + 2 * noise)

    search = Search(low, high, 0.05 * target)
    value = search.run(lambda x: reading(curve(x)), lambda x: reading((check or curve)(x)))
    assert all(low <= x <= high for x in search.readings)
    assert len(search.readings) <= SCANNED + REFINED and len(search.checked) <= CHECKED
    return value, search


@pytest.mark.parametrize(
    ("low", "high", "near", "value"),
    [(61, 140, 70, 100), (41, 69, 68, 50), (61, 89, 77, 80), (-7, 30, 20, 0), (1.2, 1.8, 1, None)],
)
def test_the_roundest_number(low, high, near, value):
    assert roundest(low, high, near) == value


@pytest.mark.parametrize(
    ("curve", "low", "high", "target", "answers"),
    [
        (lambda x: x / 1000, 0, 10**6, 65, [65_000]),
        (lambda x: 6000 / x, 1, 10_000, 200, [30]),
        (lambda x: 100 - x, -90, -3, 137, [-37, -38, -36]),
        (lambda x: x * x, 1, 5, 9, [3]),
        # Both ends are above the aim, and so is everything that the first scan tries.
        (lambda x: 20 + abs(x - 620), 0, 1000, 20, [620]),
        # The first crossing is a cliff, with nothing near the aim on it.
        (lambda x: 10 if x < 137 else 200 - x / 5, 0, 1000, 70, [650]),
        (lambda x: None if x > 300 else x, 0, 1000, 250, [250]),
    ],
)
def test_the_search_finds_a_round_value(curve, low, high, target, answers):
    assert searched(curve, low, high, target)[0] in answers


def test_the_search_finds_the_bottom_of_a_dip_that_is_too_shallow():
    value, search = searched(lambda x: 80 + abs(x - 620) / 5, 0, 1000, 60)
    assert value is None and abs(search.best() - 620) <= 10


def test_luck_on_the_first_seeds_is_not_an_answer():
    value, search = searched(lambda x: 60 if x == 3 else 90, 1, 5, 60, check=lambda x: 90)
    assert value is None and search.checked[0] == 3
    value, search = searched(lambda x: x, 0, 1000, 500, check=lambda x: x - 100 * (x == 500))
    assert search.checked[0] == 500 and value != 500 and abs(value - 500) <= 25


def test_a_noisy_curve_is_met_in_truth():
    for seed in range(100):
        noise = Random(seed).gauss

        def truth(x):
            return 80 + (x - 150) ** 2 / 200

        scan, check = (lambda x, s=s, noise=noise: truth(x) + noise(0, s) for s in (1.5, 0.75))
        value, _ = searched(scan, 10, 400, 120, check, noise=1.5)
        assert abs(truth(value) - 120) < 7


def test_a_failed_check_does_not_send_it_splitting_hairs_in_the_noise():
    second_tries = 0
    for seed in range(100):
        noise = Random(seed).gauss
        scan, check = (lambda x, s=s, noise=noise: 175 - x / 1200 + noise(0, s) for s in (9, 4.5))
        value, search = searched(scan, 10_000, 150_000, 120, check, noise=9)
        assert search.checked and all(each % 1000 == 0 for each in search.checked)
        if value is not None:
            assert abs(175 - value / 1200 - 120) < 20
            second_tries += len(search.checked) > 1
        else:
            assert len(search.checked) > 1
    assert second_tries >= 10


def test_a_win_rate_is_tuned_and_checked_on_other_seeds(run, figures):
    found = figures(f"{TUNE} --vary edge=40:100 --games 500", "--aim", "Ann wins=70%")
    (check,) = found["checks"]
    assert found["value"] == 70 and found["nearest"] == check and check["games"] == 2000
    assert {each["seed"] for each in found["tried"]} == {1} and check["seed"] != 1
    again = f"simulate planted.rules --set edge=70 --games 2000 --seed {check['seed']}"
    assert figures(again)["seats"][0]["interval"] == check["interval"]
    assert found["summary"].startswith("Set edge to 70: on fresh seeds `Ann wins` is then ")


def test_what_is_printed_can_be_pasted(run, figures):
    aim = ("--aim", "3 * fee(Ann) = $75k")
    shown = run(f"{FEW} --vary fee=1k:90k --csv games.csv --plot curve.svg", *aim).stdout
    assert shown.startswith("Set fee to $25,000: ")
    paste = shown.partition("Paste this into your variant:\n")[2].partition("\n\n")[0]
    Path("mine.rules").write_text(f'variant "Mine"\nextends "planted.rules"\n{paste}\n')
    assert figures("simulate mine.rules --games 1 --engine python --players Ann=bot,Bo=bot",
                   "--track", "fee(Ann)")["tracked"][0]["mean"] == 25_000  # fmt: skip
    with open("games.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert all(int(row["'3 * fee(Ann)"]) == 3 * int(row["fee"]) for row in rows)
    assert sum(row["fee"] == "25000" for row in rows) == 3 + 12
    assert "on fresh seeds" in Path("curve.svg").read_text()


@pytest.mark.parametrize(
    ("vary", "measured", "target", "line"),
    [
        ("goal=1k:9k", "goal", "5500", "goal = 5500"),
        ("goal=-9k:-1k", "goal", "-5500", "goal = -5500"),
        ("purse=1k:9k", "purse", "5500", "purse = $5,500"),
        ("purse=-9k:-1k", "purse", "-5500", "purse = -$5,500"),
        ("tax=-9%:0%", "tax", "-7.5%", "tax = -7.5%"),
        ("prize=1m:9m", "prize(Ann, 1)", "2500000", "prize = 2500000"),
    ],
)
def test_every_kind_of_value_can_be_pasted_or_set(run, figures, vary, measured, target, line):
    Path("planted.rules").write_text(f"""{PLANTED}money shown as "1.000 kr"
settings:
    goal = 1
    purse = $1
    tax = 1%
values:
    prize(player, place: number) = place
""")
    found = figures(f"{FEW} --vary {vary} --within 0", "--aim", f"{measured}={target}")
    assert found["line"] == line
    Path("mine.rules").write_text(f'variant "Mine"\nextends "planted.rules"\n{found["paste"]}\n')
    run("check mine.rules")
    simulate = "simulate --games 1 --engine python --players Ann=bot,Bo=bot --track"
    for rules in ["mine.rules"], ["planted.rules", *shlex.split(found["option"])]:
        assert figures(simulate, measured, *rules)["tracked"][0]["mean"] == found["aim"]["target"]


@pytest.mark.parametrize(
    ("vary", "aim", "value"),
    [
        ("laps=1:4", "turns=6", 3),
        ("laps=4:1", "Rounds.median=2", 2),
        ("laps=1:4", "shape.decided=25%", 2),
        ("laps=1:3", "laps == 3=100%", 3),
        ("edge=0:1", "Ann.score=-1", 0),
    ],
)
def test_each_sort_of_figure(figures, vary, aim, value):
    command = f"{TUNE} --engine python --games 10 --vary {vary}"
    assert figures(command, "--aim", aim)["value"] == value


def test_an_aim_out_of_reach_says_how_near_it_came(run):
    command = f"{FEW} --vary laps=1:4 --aim turns=60"
    shown = run(command, status=1).stdout
    assert shown.startswith("No laps tried from 1 to 4 brings `turns` to 60. The nearest is 4, ")
    assert "try higher values" in shown and "Paste" not in shown
    found = json.loads(run(f"{command} --json", status=1).stdout)
    assert (found["met"], found["value"], found["nearest"]["mean"]) == (False, None, 8)
    between = f"{FEW} --vary laps=1:4 --aim turns=5"
    assert "It passes the aim between 2 and 3" in run(between, status=1).stdout
    run(f"{between} --within 1")


def test_what_else_the_curve_shows_is_said(run):
    shown = run(f"{FEW} --vary edge=0:6", "--aim", "(edge - 3) * (edge - 3) * 2=3", "--within", "1")
    assert "It also passes the aim between 4 and 5" in shown.stdout
    assert "no clear effect of edge" in run(f"{FEW} --vary edge=1:3 --aim turns=4").stdout
    stalled = run(f"{FEW} --vary laps=5:6 --aim turns=4 --max-turns 4", status=1).stdout
    assert "most games are unfinished" in stalled


def test_ctrl_c_reports_the_values_so_far(run, monkeypatch):
    play = BatchPlayer.play

    def stopped(self, games):
        if self.study.trials[0].label == "laps=3":
            raise KeyboardInterrupt
        return play(self, games)

    monkeypatch.setattr(BatchPlayer, "play", stopped)
    found = json.loads(run(f"{FEW} --vary laps=1:4 --aim turns=4 --json", status=130).stdout)
    assert [each["mean"] for each in found["tried"]] == [2, 4]
    assert found["interrupted"] and found["value"] is None and "laps = 2" in found["summary"]


def test_the_bots_learn_each_value(figures, tiny, hand_over):
    budgets = hand_over("burn: yes")
    command = "tune tiny.rules --vary prize=0:1 --aim prize=1 --games 2 --engine python"
    found = figures(f"{command} --adapt --learn-games 50")
    assert budgets == [50, 50] and found["run"]["adapted"]["lines"]


@pytest.mark.parametrize(
    ("vary", "aim", "status", "message"),
    [
        ("lapps=1:4", "turns=6", 1, "Did you mean `laps`?"),
        ("zzz=1:4", "turns=6", 1, "These rules have `laps`, `edge`, `loud` and `fee`."),
        ("laps=1:4", "comback=40%", 1, "Did you mean `comebacks`?"),
        ("laps=1:4", "Anne wins=40%", 1, "Did you mean `Ann wins`?"),
        ("laps=1:4", "Ann.pionts=4", 1, "Did you mean `points`?"),
        ("laps=1:4", "fun=9", 1, "Aim at `turns`, "),
        ("laps=1:4", "winners=1", 1, "has no average"),
        ("laps=1:4", "comebacks=40", 1, "percent sign"),
        ("laps=1:4", "turns<=60", 2, "FIGURE=NUMBER"),
        ("laps=1:4", "turns=many", 2, "FIGURE=NUMBER"),
        ("laps=1:4:1", "turns=6", 2, "NAME=LOW:HIGH"),
        ("laps=4:4", "turns=6", 2, "one value"),
        ("loud=0:1", "turns=6", 1, "yes or no"),
    ],
)
def test_refused_before_any_game(run, monkeypatch, vary, aim, status, message):
    monkeypatch.delattr(BatchPlayer, "play")
    done = run(FEW, "--vary", vary, "--aim", aim, status=status)
    assert message in done.stderr and done.stdout == ""


def test_no_scoring_means_no_leader_to_aim_at(run):
    Path("planted.rules").write_text(PLANTED.partition("scoring:")[0])
    assert "no leader" in run(f"{FEW} --vary laps=1:4 --aim comebacks=40%", status=1).stderr


GRID = "sweep planted.rules --vary laps=1,3 --vary edge=0:100:50 --games 4 --engine python --seed 1"


def test_a_grid_has_the_first_setting_down_and_the_second_across(run, figures):
    found = figures(GRID)
    grid = {each["name"]: each["cells"] for each in found["grid"]["figures"]}
    assert [[cell["mean"] for cell in row] for row in grid["Turns"]] == [[2] * 3, [6] * 3]
    wins = grid[f"{found['runs'][0]['seats'][0]['name']} wins"]
    assert [(row[0]["mean"], row[2]["mean"]) for row in wins] == [(0, 1), (0, 1)]
    assert found["runs"][4]["set"] == {"laps": "3", "edge": "50"}
    shown = run(f"{GRID} --csv games.csv --plot grid.svg").stdout
    assert shown.startswith(found["summary"])
    assert "Turns\n     0    50   100\n  1  2.0  2.0  2.0\n  3  6.0  6.0  6.0\n" in shown
    with open("games.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 24 and all(int(row["turns"]) == 2 * int(row["laps"]) for row in rows)
    assert "edge" in Path("grid.svg").read_text()


def test_a_grid_claims_a_change_in_length_only_if_there_is_one(figures):
    command = "sweep planted.rules --games 30 --engine python --vary loud=no,yes --vary"
    assert figures(f"{command} edge=1,2")["summary"].startswith("No clear change in length")
    assert figures(f"{command} laps=1,2")["summary"].startswith("Games run from 2.0 turns, with ")


@pytest.mark.parametrize(
    ("more", "message"),
    [("laps=3,4", "varied twice"), ("edge=1:51:1", "102 pairs"), ("edge=1 --vary fee=1", "or two")],
)
def test_a_grid_that_is_refused(run, more, message):
    assert message in run(f"sweep planted.rules --vary laps=1,2 --vary {more}", status=2).stderr


def test_a_value_that_its_check_leaves_open_is_played_further(figures):
    Path("race.rules").write_text("""game "Race"
players 2
seats "Ann", "Bo"
settings:
    goal = 20
    start = 0
player has:
    at = start if player.seat == 2 else 0
phase play:
    let big = ask player gamble "Use the big die?"
    let n = roll d8 if big else roll d6
    player.at += n
    say "{player} moves {n}."
wins when player.at >= goal
scoring:
    at: player.at
strategy bot:
    gamble: no
""")
    found = figures("tune race.rules --vary start=1:3 --seed 1 --jobs 1", "--aim", "Ann wins=50%")
    assert (found["value"], found["unsettled"]) == (2, False)  # which truly gives 48.5%
    assert [each["games"] for each in found["checks"]] == [4000, 16_000]


def test_a_value_that_is_still_unsettled_is_said_to_be(run):
    command = "tune planted.rules --jobs 1 --vary edge=48:49 --games 250 --seed 16"
    shown = run(command, "--aim", "Player1 wins=50.7%", status=1).stdout
    assert shown.startswith("It is not settled whether edge = 48 brings `Player1 wins` near enough")
    assert "To settle it, play more with --games 1000" in shown and "no value tried" not in shown
