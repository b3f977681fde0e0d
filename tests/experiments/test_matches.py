"""Seating other players without compiling again, and matches between two kinds."""

import pytest
from helpers import ROOT, rules_from, simulated

from moviesdsl.engine.programs import Programs
from moviesdsl.experiments.matches import FailedGame, Matches
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.seats import read_seats

PIG = (ROOT / "examples/pig.rules").read_text().replace("target = 100", "target = 30")
FIRST_WINS = """
game "First"
players 3
phase play:
    if ask player dare "Dare?" and player.seat == 3: say "{1 / (turn - 3)}"
ends when turn > 3
scoring:
    first: 1 if player.seat == 1 else 0
strategy bot:
    dare: no
strategy rash:
    dare: yes
"""


@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_reseated_runner_plays_what_a_new_one_would(engine, monkeypatch):
    rules = rules_from(PIG)
    seatings = ["cautious,bot", "bot,cautious", "random,cautious", "bot,bot"]
    expected = [simulated(rules, seating, range(20)) for seating in seatings]
    seats = read_seats("2", rules.ruleset)
    runner = Runner(rules, seats, engine=engine, spare_kinds=["cautious", "random"])
    assert runner.engine == engine
    monkeypatch.delattr(Programs, "batches")
    for seating, games in zip(seatings, expected, strict=True):
        other = runner.reseated(seating.split(","))
        other.play_all(range(20), outcomes := other.new_outcomes())
        assert list(outcomes.games()) == games
        assert other.played_in_python == 20 * (engine == "python")


def test_a_match_is_the_same_for_any_jobs():
    rules = rules_from(PIG)
    one, three = (
        Matches(rules, read_seats("2", rules.ruleset), ["cautious"], 1, jobs).play(
            "cautious", "bot", 1_000
        )
        for jobs in (1, 3)
    )
    assert one == three
    assert one.wins.count == 1_000
    assert one.wins.mean > 0.8


def test_a_match_takes_each_seat_as_often_and_names_a_game_that_fails():
    rules = rules_from(FIRST_WINS)
    matches = Matches(rules, read_seats("3", rules.ruleset), ["rash"], 1, 2)
    assert matches.play("bot", "bot", 10).wins.mean == 4 / 12
    with pytest.raises(FailedGame) as caught:
        matches.play("rash", "bot", 10)
    assert "divides by zero" in str(caught.value.slip)
    assert [seat.kind for seat in caught.value.seats] == ["bot", "bot", "rash"]
