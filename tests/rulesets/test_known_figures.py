"""Known figures, within four standard errors. MOVIES_SAMPLE=50 plays 50 times as many games."""

import os
from math import sqrt
from statistics import fmean, stdev

import pytest
from helpers import ROOT, shared_rules, simulated

from moviesdsl.engine.loader import Setting, load

pytestmark = pytest.mark.slow
SAMPLE = int(os.environ.get("MOVIES_SAMPLE", "1"))


def games(rules, players, count, *settings):
    return simulated(load(rules, settings=settings), players, range(count * SAMPLE))


def assert_share(outcomes, expected):
    error = sqrt(expected * (1 - expected) / len(outcomes))
    print(f"{fmean(outcomes):.4f} ± {error:.4f}, expected {expected:.4f}")
    assert abs(fmean(outcomes) - expected) < 4 * error


def assert_length(turns, mean, deviation):
    print(f"{fmean(turns):.1f} ({stdev(turns):.1f}), expected {mean} ({deviation})")
    assert abs(fmean(turns) - mean) < 4 * deviation / sqrt(len(turns))
    assert stdev(turns) == pytest.approx(deviation, rel=0.2)


@pytest.mark.parametrize(("kind", "share"), [("random", 0.5127), ("cautious", 0.5347)])
def test_first_player_at_pig(kind, share):
    played = games(f"{ROOT}/examples/pig.rules", f"A={kind},B={kind}", 4000)
    assert_share([game.winners == (0,) for game in played], share)


def test_random_tic_tac_toe():
    winners = [
        game.winners for game in games(f"{ROOT}/examples/tic-tac-toe.rules", "random,random", 4000)
    ]
    assert_share([each == (0,) for each in winners], 737 / 1260)
    assert_share([each == (0, 1) for each in winners], 8 / 63)


@pytest.mark.parametrize(
    ("players", "count", "mean", "deviation", "opener"),
    [(2, 800, 98.7, 40.6, 0.526), (4, 300, 272.8, 103.6, 0.277)],
)
def test_random_movies_and_money(players, count, mean, deviation, opener):
    played = games(
        "official", ",".join(["random"] * players), count, Setting.of("negotiation", "no")
    )
    outcomes = [(game.turns, game.opener in game.winners) for game in played]
    assert_length([turns for turns, _ in outcomes], mean, deviation)
    assert_share([won for _, won in outcomes], opener)


@pytest.mark.parametrize(("players", "mean", "deviation"), [(2, 200.0, 24.5), (4, 67.3, 10.6)])
def test_random_pitch(players, mean, deviation):
    played = games("official-pitch", ",".join(["random"] * players), 120)
    assert_length([game.turns - 4 for game in played], mean, deviation)


@pytest.mark.parametrize(
    ("rules", "players"),
    [*(("official", n) for n in range(2, 5)), *(("official-pitch", n) for n in range(2, 9))],
)
def test_bot_games_finish(rules, players):
    assert all(
        game.ending for game in simulated(shared_rules(rules), str(players), range(20 * SAMPLE))
    )
