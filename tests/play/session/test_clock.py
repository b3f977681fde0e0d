"""`minutes`: real where a person plays, simulated elsewhere, and always as the log has it."""

from types import SimpleNamespace

import pytest
from both_engines import compare_engines
from helpers import play, rules_from

from moviesdsl.common.diagnostics import Source
from moviesdsl.engine.machine.game import Host
from moviesdsl.play.logs.log import parse_log
from moviesdsl.play.logs.replay import replay
from moviesdsl.play.logs.what_if import what_if
from moviesdsl.play.session import stopwatch
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import read_seats

GAME = """
game "Timed"
players 1
phase play:
    say "{minutes}"
    if ask player go "Go?": say "Then {minutes}."
ends "Time" when minutes >= 10
"""


@pytest.fixture
def now(monkeypatch):
    clock = SimpleNamespace(seconds=5000, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(stopwatch, "time", clock)
    return clock


def begun(rules, log=None, players="Ann"):
    session = Session(rules, log or new_log(rules, read_seats(players, rules.ruleset), 1))
    session.advance()
    return session


@pytest.mark.parametrize(("settings", "turns"), [({}, 30), ({"seconds_per_turn": 90}, 7)])
def test_a_turn_of_bots_counts_as_set(settings, turns):
    rules = rules_from(GAME, **settings)
    assert play(rules)[0].turns == begun(rules, players="bot").log().result["turns"] == turns
    assert compare_engines(rules, "bot", [0], listens=True) == ["native"]


def test_a_game_can_have_its_own_length_of_turn():
    assert play(rules_from(f"{GAME}settings:\n seconds_per_turn = 300"))[0].turns == 2


def test_people_play_by_the_real_clock_without_their_breaks(now):
    rules = rules_from(GAME)
    session = begun(rules)
    now.seconds += 250
    session.answer("Ann", "yes")
    assert session.said() == ["0", "Then 0.", "4"]
    saved = session.close().text()
    now.seconds += 86_400
    session = begun(rules, parse_log(Source("log", saved)))
    now.seconds += 60
    session.answer("Ann", "no")
    session.undo()
    now.seconds += 290
    session.answer("Ann", "no")
    log = session.close()
    assert [entry["clock"] for entry in log.entries if "clock" in entry] == [250, 600]
    assert replay(log).result.ending == "Time"
    assert what_if(log, rules_from(GAME, seconds_per_turn=1), Host()).difference is None


def test_rules_with_no_clock_log_no_time(now):
    session = begun(rules_from(GAME.replace("minutes", "turn")))
    session.answer("Ann", "yes")
    assert session.game.table.turn == 2
    assert not any("clock" in entry for entry in session.entries())
