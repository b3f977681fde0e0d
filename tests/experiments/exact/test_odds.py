"""`movies odds`, beside chances that are worked out apart from it."""

import json
from fractions import Fraction
from math import comb
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT

LADDERS, KUHN = (str(ROOT / f"examples/{name}.rules") for name in ("ladders", "kuhn-poker"))
THINGS = """game "Things"
players 1 to 3
choice suit: clubs, diamonds, hearts, spades
deck pack of card for suit in suit, rank in 1 to 13
die coin: heads, tails
values:
    many(n, set: list of number) = count(d for d in set if d == n)
    scores(set: list of number) = 1 in set or 5 in set or any(many(n, set) >= 3 for n in 1 to 6)
        or count(n for n in 1 to 6 if many(n, set) == 2) == 3
player has:
    points = 0
phase throwing while round <= 2:
    player.points += roll d6
scoring:
    points: player.points
"""


@pytest.fixture
def odds(figures):
    Path("things.rules").write_text(THINGS)
    return lambda expression, more="", of="things.rules": figures(f"odds {of} {more}", expression)


def chances(found):
    return {it["value"]: it["chance"] for it in found["outcomes"]}


@pytest.mark.parametrize(
    ("condition", "wanted"),
    [
        ("roll 2 d6 == 7", Fraction(1, 6)),
        ("not scores([roll d6 for each in 1 to 6])", Fraction(5, 216)),
        ("(draw pack).suit == (draw pack).suit", Fraction(12, 51)),
        ("any((draw pack).rank == 1 for n in 1 to 3)", 1 - Fraction(comb(48, 3), comb(52, 3))),
        ("first(shuffled([1, 2, 3, 4])) == 2", Fraction(1, 4)),
        ("random([1, 1, 2]) == 1", Fraction(2, 3)),
        ("roll (roll d2) d4 > 4", Fraction(5, 16)),
        ("roll d6 > 6", 0),
    ],
)
def test_the_chance_of_a_condition(odds, condition, wanted):
    found = odds(condition)
    assert found["exact"] and "interval" not in found
    assert found["chance"] == float(wanted) == chances(found)[True]


@pytest.mark.parametrize(
    ("expression", "wanted", "mean"),
    [
        ("max(roll d2, roll d2)", {1: 0.25, 2: 0.75}, 1.75),
        ("roll d2 / 2", {0.5: 0.5, 1: 0.5}, 0.75),
        ("(roll d2 * 10)%", {0.1: 0.5, 0.2: 0.5}, 0.15),
        ("$5 * roll d2", {5: 0.5, 10: 0.5}, 7.5),
        ("roll coin", {"heads": 0.5, "tails": 0.5}, None),
        ('"é[b]" if roll d4 == 1 else "no"', {"é[b]": 0.25, "no": 0.75}, None),
    ],
)
def test_the_distribution_of_any_kind_of_value(odds, expression, wanted, mean):
    found = odds(expression)
    assert found["exact"] and (chances(found), found.get("mean")) == (wanted, mean)


def test_it_plays_on_first(odds):
    assert odds("sum(p.points for p in players)", "--turns 3")["mean"] == 10.5
    assert odds("sum(p.points for p in players)", "--to-end --players 3")["mean"] == 21


def test_seats_follow_their_strategies(odds):
    """Holding at 20 gains 8.1418 a turn (Neller and Presser, 2004)."""
    found = odds("seats[1].banked", "--turns 1 --players cautious,cautious", "pig.rules")
    assert found["exact"] and found["mean"] == pytest.approx(8.1418, abs=5e-5)
    assert chances(found)[0] == pytest.approx(0.6245, abs=5e-5) and not found["cautions"]


def test_it_says_when_the_bots_only_guess(odds):
    (caution,) = odds("seats[1].banked", "--turns 1", "pig.rules")["cautions"]
    assert "pick at random" in caution and "--players cautious,cautious" in caution


def test_the_length_of_ladders_is_that_of_a_markov_chain(odds):
    jumps = {3: 16, 5: 7, 15: 25, 18: 20, 21: 32, 12: 2, 14: 11, 17: 4, 31: 19, 35: 22}
    step = np.zeros((37, 37))
    for at in range(1, 36):
        for to in range(at + 1, at + 7):
            step[at, jumps.get(to, to) if to <= 36 else at] += 1 / 6
    racing = [np.linalg.matrix_power(step, n)[1, :36].sum() for n in range(700)]
    longer = [racing[(turns + 1) // 2] * racing[turns // 2] for turns in range(1_300)]
    found = odds("turn - 1", "--to-end", LADDERS)
    assert found["exact"] and found["mean"] == pytest.approx(sum(longer), abs=1e-8)
    assert chances(found)[20] == pytest.approx(longer[19] - longer[20], abs=1e-12)


def test_play_that_never_ends_is_an_outcome(odds):
    Path("stuck.rules").write_text("""game "Stuck"
players 1
table has:
    face = roll d4
phase waiting:
    if face == 1: player wins
""")
    found = odds("face", "--to-end", "stuck.rules")
    assert chances(found) == {1: 0.25, None: 0.75} and "for ever" in found["cautions"][0]


@pytest.mark.parametrize("more", ["", "--turns 1"])
@pytest.mark.parametrize(
    ("expression", "wanted"),
    [("A1.card.rank + A3.card.rank", [3, 4, 5]), ("copied * 10 + A2.card.rank", [11, 22, 33])],
)
def test_cards_that_lie_face_down_from_the_start(odds, expression, wanted, more):
    Path("row.rules").write_text("""game "Row"
players 1
deck pack of card for rank in 1 to 3
grid board: 1 by 3
space has:
    secret card = draw pack
table has:
    copied = 0
rule setup:
    copied = A2.card.rank
phase looking once:
    reveal A3.card
""")
    found = odds(expression, more, "row.rules")
    assert found["exact"] and chances(found) == pytest.approx(dict.fromkeys(wanted, 1 / 3))


# ---- Sampling


def test_too_many_positions_are_sampled_and_never_called_exact(odds, run):
    more = "--to-end --positions 10 --samples 20000"
    found = odds("seats[1].points", more)
    low, high = found["interval"]
    assert not found["exact"] and found["samples"] == 20_000 and low < 7 < high < low + 0.1
    assert odds("seats[1].points", f"{more} --jobs 1") == found
    assert odds("seats[1].points", f"{more} --seed 1")["mean"] != found["mean"]
    said = run(f"odds things.rules {more}", "seats[1].points > 7").stdout
    assert "about" in said and "exact" not in said.lower()


def test_seats_that_think_are_sampled(odds):
    more = "--to-end --players best,random --samples 30"
    found = odds("winners == [seats[2]]", more, str(ROOT / "examples/tic-tac-toe.rules"))
    assert (found["exact"], found["chance"], found["samples"]) == (False, 0, 30)


# ---- From a log


def test_from_a_log_it_knows_only_what_the_seat_has_seen(run, odds):
    run(f"play {KUHN} --players Ann=human,Bo=bot --seed 1 --log game.json")
    own = odds("Ann.card.rank", "--as Ann", "game.json")
    (rank,) = chances(own)
    other = chances(odds("Bo.card.rank", "--as Ann", "game.json"))
    assert other == pytest.approx(dict.fromkeys({1, 2, 3} - {rank}, 0.5), abs=0.01)
    assert odds("Ann.card.rank", "", "game.json")["mean"] == pytest.approx(2, abs=0.01)


@pytest.mark.slow
def test_the_interval_for_a_hidden_die_allows_for_guessing(run, odds):
    Path("cups.rules").write_text("""game "Cups"
players 2
player has:
    secret pips = roll d6
phase calling while round <= 2:
    let call = ask player call "High?"
""")
    run("play cups.rules --players Ann=bot,Bo=bot --seed 1 --log game.json")
    low, high = odds("Bo.pips == 6", "--as Ann --until 1 --samples 64000", "game.json")["interval"]
    assert low < 1 / 6 < high < low + 0.02


def test_a_very_rare_throw_is_still_counted(odds):
    assert odds("roll 20 d6 == 120")["chance"] == pytest.approx(6**-20, rel=1e-9, abs=0)


@pytest.mark.slow
def test_a_turn_ahead_in_the_official_game_agrees_with_samples(run, odds):
    run("play official --players Ann=bot,Bo=bot --seed 3 --log game.json")
    ask = "--until 20 --turns 1 --as Ann"
    exact = odds("Ann.cash", ask, "game.json")
    sampled = odds("Ann.cash", f"{ask} --positions 1 --samples 100000", "game.json")
    low, high = sampled["interval"]
    assert exact["exact"] and not sampled["exact"] and len(exact["outcomes"]) > 3
    assert abs(exact["mean"] - sampled["mean"]) < high - low
    assert chances(sampled) == pytest.approx(chances(exact), abs=0.006)


# ---- Bad input


@pytest.mark.parametrize(
    ("words", "expression", "cure"),
    [
        ("", "roll 2 d6 = 7", "=="),
        ("", "seats[1].pionts", "points"),
        ("", "2d6 > 7", "`roll 2 d6`"),
        ("", "d6 > 3", "`roll d6`"),
        ("", "seats[1] wins", "`in winners`"),
        ("", " ", "Say what to work out"),
        ("", "6 / (roll d6 - 1)", "zero"),
        ("--as Ann", "turn", "log"),
        ("--turns 1 --to-end", "turn", "either"),
        ("--players nobody", "turn", "bot"),
    ],
)
def test_a_mistake_has_a_cure(cli, words, expression, cure):
    Path("things.rules").write_text(THINGS)
    status = 1 if expression.strip() and not words else 2
    assert cure in cli(f"odds things.rules {words}", expression, status=status).err


def test_the_chart_is_drawn_in_each_form(run, odds):
    said = run("odds things.rules --html odds.html --json", '"<b>" if roll d4 == 1 else "x"').stdout
    page = Path("odds.html").read_text()
    assert json.loads(said)["exact"] and "&lt;b&gt;" in page and "<b>" not in page and "25%" in page
