"""Big piles and endless loops. The work is counted in calls, so that no test is timed."""

import sys
from random import Random

import pytest
from helpers import rules_from, state
from hypothesis import given
from hypothesis import strategies as st

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.kinds import Kind
from moviesdsl.engine.machine import game as game_module
from moviesdsl.engine.machine.format_value import label_at, labels, place_labelled
from moviesdsl.engine.machine.game import Game, Host
from moviesdsl.play.logs.replay import replay
from moviesdsl.play.session import looking_ahead
from moviesdsl.play.session.listener import Listener
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import Seat

HEADING = """\
game "Long"
players 1
record pawn:
    steps = 0
record flag:
    name = ""
    owner: player = none
"""


class Counting(Listener):
    blocks, lines = True, 0

    def say(self, text, audience):
        self.lines += 1


def session_of(rules, listener=None):
    return Session(rules, new_log(rules, [Seat("Ann", "bot")], 1), listener)


def calls_in(work):
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event == "call" and "machine" in frame.f_code.co_filename

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "turn",
    [
        "while count(pack) > 0: let card = draw pack",
        "let mixed = shuffled(pack)",
        "let mixed = shuffled(1 to count(pack))",
        'let mixed = shuffled(["card {n}" for n in 1 to count(pack)])',
        "let mixed = shuffled([pawn() for card in pack])",
        'let mixed = shuffled([flag("{card}", current) for card in pack])',
        "let mixed = shuffled([[card.rank] for card in pack])",
        'flags = [flag("{card}", current) for card in pack]\n'
        "    while count(flags) > 0: let flag = draw flags",
    ],
)
def test_four_times_the_pile_takes_four_times_the_calls(turn):
    def calls(size):
        rows = "".join(f'    | "Card {n}" | {n % 13} |\n' for n in range(size))
        deck = f'deck pack of card:\n    | title | rank |\n{rows}    shown as "{{title}}: {{rank}}"'
        more = "table has:\n    flags: list of flag = []"
        rules = rules_from(f"{HEADING}{deck}\n{more}\nphase mixing once:\n    {turn}\n")
        session = session_of(rules)
        played = calls_in(session.advance)
        rules.program().kept.clear()
        return played, calls_in(lambda: replay(session.log(), rules=rules))

    for few, many in zip(calls(30), calls(120), strict=True):
        assert many < 4.5 * few


@pytest.fixture(scope="module")
def flags():
    rules = rules_from(
        f"{HEADING}table has:\n    one = flag()\n    two = pawn()\nphase p once: stop"
    )
    game = Game(rules.program(), ["Ann"], 0, Host())
    game.set_up()
    return game.table


NAMES = st.sampled_from(["a", "a", "a", " a", "a (2)", "a (3)", "a (2) (2)", "a (1)", "b", ""])


@pytest.mark.parametrize("sort", ["text", "flag", "pawn", "list"])
@given(names=st.lists(NAMES, min_size=1, max_size=8), seed=st.integers())
def test_one_label_is_as_it_would_be_among_them_all(flags, sort, names, seed):
    flag, pawn = state(flags, "one"), state(flags, "two")
    flag_kind, text = flags.slots[0].kind, flag.slots[0].kind
    kind, made = {
        "text": (text, names),
        "flag": (flag_kind, [type(flag)(name, None) for name in names]),
        "pawn": (flags.slots[1].kind, [type(pawn)(len(name)) for name in names]),
        "list": (Kind("list", text), [[name] for name in names]),
    }[sort]
    options = Random(seed).choices(made, k=len(made))  # some are there twice
    whole = labels(flags, options, kind)
    assert [label_at(flags, options, kind, place) for place in range(len(options))] == whole
    for label in {*whole, "a (2)", "a (3)", "a (4)", "1 (2)", "c"}:
        place = place_labelled(flags, options, kind, label)
        assert place is None or place == whole.index(label)
        is_plain = not any("(" in name for name in names)
        assert place is not None or not (is_plain and label in whole)


def test_a_label_follows_a_record_that_changes():
    turn = """\
table has:
    flags = [flag("a", current), flag("b", current), flag("c", current)]
phase p once:
    for name in ["x", "y", "z"]:
        for each in flags: each.name = name
        let got = draw flags
"""
    session = session_of(rules_from(HEADING + turn))
    session.advance()
    assert [e["outcome"][0] for e in session.entries() if "chance" in e] == ["x", "y", "z"]


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "STEPS_PER_TURN", 5_000)
    monkeypatch.setattr(game_module, "_LINES_TOLD_AT_ONCE", 100)
    monkeypatch.setattr(looking_ahead, "LONG_RUN", 100)


def looping(condition, body, after=""):
    text = f"{HEADING}phase p while turn <= 3:\n    let n = 0\n    while {condition}:\n"
    lines = ["n += 1", *body]
    return rules_from(text + "".join(f"        {line}\n" for line in lines) + after)


ROLL, SAY = "let face = roll d6", 'say "Again."'


@pytest.mark.parametrize("body", [[SAY], [ROLL], [ROLL, SAY]])
def test_an_endless_loop_is_refused_before_much_is_told_or_kept(small_limits, body):
    rules, listener = looping("n < 5 or turn == 2", body), Counting()
    session = session_of(rules, listener)
    with pytest.raises(Mistake, match=r"test.rules:10:5.*still going"):
        session.advance()
    assert listener.lines < 120 and len(session.close().entries) < 240


@pytest.mark.parametrize("body", [[SAY], [ROLL, SAY]])
def test_a_long_loop_that_ends_loses_nothing(small_limits, body):
    rules, listener = looping("n < 700", body), Counting()
    session = session_of(rules, listener)
    session.advance()
    assert listener.lines == 3 * 700 + 1
    assert replay(session.close(), rules=rules).note == ""


@pytest.mark.parametrize("body", [[SAY], [ROLL, SAY]])
def test_a_fault_soon_after_a_long_loop_loses_nothing(small_limits, body):
    listener = Counting()
    session = session_of(looping("n < 150", body, "    n = 1 / (n - 150)\n"), listener)
    with pytest.raises(Mistake, match="zero"):
        session.advance()
    assert listener.lines == 150
