"""Counting different games, and what is said and left unsaid when they are few."""

import json
import re
from pathlib import Path

import pytest
from helpers import ROOT, rules_from, simulated

from moviesdsl.experiments import tally, workers

# Whoever takes the last stick wins. The first player can force that, and `bot` never does.
STICKS = """game "Sticks"
players 2
seats "Ann", "Bo"
settings:
    heap = 10
    tosses = no
table has:
    left = heap
    last: player = none
rule setup:
    if tosses: next_player = random(players)
phase play:
    left -= ask player take number from 1 to min(2, left) "How many?"
    last = player
ends when left == 0
scoring:
    took_last: 1 if player == last else 0
strategy bot:
    take: 1
"""
ONE_TURN = """game "One turn"
players 2
die coin: heads, tails
die lopsided: 1, 1, 1, 2
choice paint: red, green, blue
deck cards of card:
    | name | copies |
    | "A"  | 9      |
    | "B"  | 9      |
player has:
    points = 0
form order(player):
    prompt "?"
    size: number from 1 to 2
    shade: one of paint
phase play:
    {}
ends when turn > 1
scoring:
    points: player.points
"""
TOSS = "player.points = 1 if roll coin == heads else -1"
RUN = "sticks.rules --games 200 --seed 1 --jobs 1"


@pytest.fixture(autouse=True)
def sticks(tmp_path):
    (tmp_path / "sticks.rules").write_text(STICKS)


def intervals(figures):
    return re.findall(r'"interval": \[.*?\]', json.dumps(figures))


def pretence(text):
    return re.findall(r"95%|[Gg]ive or take|\([-+\d.%]+ to [-+\d.%]+\)|more games in 100", text)


@pytest.mark.parametrize(
    ("line", "different"),
    [
        ("player.points = 1", 1),
        (TOSS, 2),
        ("let face = roll lopsided", 2),
        ("let both = [roll coin, roll coin]", 4),
        ("let top = draw cards", 2),
        ("let one = random(players)", 2),
        ('let one = random(["the same long start, a", "the same long start, b"])', 2),
        ('let one = ask player pick one of paint "?"', 3),
        ('let some = ask player pick several of [1, 2, 3] "?"', 8),
        ("let filled = ask player order", 6),
    ],
)
def test_games_differ_by_their_play_though_their_results_are_alike(line, different):
    rules = rules_from(ONE_TURN.format(line))
    native, python = (simulated(rules, seeds=range(150), engine=it) for it in ("native", "python"))
    assert native == python
    assert len({game.digest for game in native}) == different


def test_the_count_is_the_same_for_any_engine_and_jobs(figures, monkeypatch):
    monkeypatch.setattr(workers, "WORTH_SHARING", 0)
    command = "simulate sticks.rules --players random,random --set heap=6 --games 600 --seed 1"
    ways = ["--jobs 1", "--jobs 2", "--jobs 1 --engine python"]
    # There are 13 ways to write 6 as ones and twos.
    assert [figures(f"{command} {way}")["distinct_games"] for way in ways] == [13] * 3


def test_counting_stops_so_that_memory_does_not_grow(figures, monkeypatch):
    monkeypatch.setattr(tally, "MOST_COUNTED", 120)
    assert figures("simulate pig.rules --games 300 --seed 1 --jobs 1")["distinct_games"] == 120


def test_many_games_with_few_results_keep_their_intervals(figures):
    found = figures(
        "simulate --games 300 --seed 1 --jobs 1 --players random,random",
        f"{ROOT}/examples/tic-tac-toe.rules",
    )
    assert found["distinct_games"] > 280 and found["repeats"] is None
    assert all(seat["interval"] for seat in found["seats"])


def test_a_coin_has_two_games_and_a_true_interval(figures):
    Path("toss.rules").write_text(ONE_TURN.format(TOSS))
    found = figures("simulate toss.rules --seed 1 --jobs 1")
    assert found["repeats"].startswith("There were only 2 different games in the 1,000.")
    low, high = found["seats"][0]["interval"]
    assert high - low == pytest.approx(2 * 1.96 * (0.25 / 1000) ** 0.5, rel=0.01)


@pytest.mark.parametrize(
    "command",
    [
        f"simulate {RUN} --track left",
        f"sweep {RUN} --vary heap=10,11 --track left",
        f"sweep {RUN} --vary heap=10,11 --vary tosses=no,off",
        f"tune {RUN} --vary heap=9:12 --aim turns.median=11",
    ],
)
def test_one_game_over_and_over_has_no_interval_anywhere(run, figures, command):
    found = figures(command, "--engine", "python", "--games", "20")
    assert set(re.findall(r'"distinct_games": (\d+)', json.dumps(found))) == {"1"}
    assert intervals(found) == []
    shown = run(f"{command} --engine python --games 20 --html page.html --plot chart.svg").stdout
    page = Path("page.html").read_text().partition("<body>")[2]
    drawn = "\n".join(re.findall("<!-- (.*) -->", Path("chart.svg").read_text()))
    for text in (shown, re.sub("<.*?>", " ", page), drawn):
        assert "games were the same game, move for move" in text
        assert pretence(text) == []
    assert "whisker" not in page


def test_a_change_between_two_single_games_gets_no_verdict(figures):
    assert figures(f"sweep {RUN} --vary heap=10,11")["runs"][1]["change"]["summary"] == (
        "No verdict on the rules. With these players: play ran 1 turn longer; the winner changed. "
        "But that is from 1 different game before, and 1 after."
    )


def test_a_toss_for_who_starts_does_not_make_a_sample(figures):
    found = figures(f"simulate {RUN} --set tosses=yes")
    assert (found["distinct_games"], found["replayed"], intervals(found)) == (2, True, [])


def test_among_a_strategys_few_games_only_what_chance_decides_has_an_interval(figures):
    Path("dicey.rules").write_text(
        STICKS.replace("if tosses:", "left += 2 * roll d6\n    if tosses:")
    )
    found = figures("simulate dicey.rules --games 200 --seed 1 --jobs 1")
    assert (found["distinct_games"], found["replayed"]) == (6, False)
    assert [(seat["win_rate"], seat["interval"]) for seat in found["seats"]] == [
        (0, None),
        (1, None),
    ]
    low, high = found["turns"]["interval"]
    assert low < 17 < high


def test_learn_and_audit_give_no_interval_for_replays(run, figures, teach):
    teach("take: 2 if left mod 3 == 2 else 1")
    found = figures("learn sticks.rules --out out.rules --seed 1 --jobs 1")
    assert found["summary"] == (
        "`learned` won 100.0% against `bot`, but they played only 2 different games."
    )
    assert intervals(found) == []
    audit = figures(f"audit {RUN} --games 300")
    assert (len(audit["loopholes"]), len(audit["bot_weaknesses"])) == (0, 1)
    assert audit["replayed"] and "same few games" in audit["method"][-1]
    assert audit["choices"][0]["best"] and intervals(audit["choices"]) == []
