"""Two games that differ only in what a seat has not seen look the same to it, by every channel."""

import json
import os
from dataclasses import replace
from random import Random
from unittest.mock import ANY

import pytest
from evening import Evening
from helpers import rules_from
from side_doors import HEADING, made_up, with_turn

from moviesdsl.cli.terminal.plain_lines import PlainLines
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.json_form import as_json
from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.views import sheets
from moviesdsl.engine.lower.secret_analysis import Flows
from moviesdsl.engine.machine.game import Game, Host
from moviesdsl.engine.machine.privacy import shows_secrets
from moviesdsl.play.logs.log import Log
from moviesdsl.play.logs.recorder import Recorder
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.play.viewing import Viewing
from moviesdsl.players import search
from moviesdsl.players.outside import request
from moviesdsl.players.seats import Seat

pytestmark = pytest.mark.slow
NAMES = ["Ann", "Bo", "Cy"]
GAMES = int(os.environ.get("MOVIES_SIDE_DOORS", "24"))
# A longer hunt: MOVIES_SIDE_DOORS=1000 pytest tests/play/secrets
QUERIES = ["toll", "duty", "postage", "wrapping", "larger", "fee 3", "score Ann"]
WORLDS = 3


class World(Host):
    """Bo's secrets and all open answers are the same in each. Everything else differs."""

    def __init__(self, number):
        self.number, self.random, self.rolls = number, Random(number), 0

    def chance(self, chance):
        self.rolls += 1
        is_bos = self.rolls in (6, 10, 11)  # the prize and purse, three codes, then the tags
        return self.rolls if is_bos else self.random.randrange(20)

    def answer(self, asked):
        if asked.question.name == "bid" and asked.player.name != "Bo":
            return self.random.randint(1, 20)
        return {"bid": 5, "guess": 5, "choose": []}.get(asked.question.name, True)


class Table(PlainLines):
    """Three people at one keyboard. It notes what is shown in the open, and what to Bo alone."""

    def __init__(self, session):
        super().__init__(NAMES, False)
        self.session, self.seen = session, []

    def notice(self, text):
        self.seen.append(text)

    def page(self, lines, private_to=None):
        # Whether another seat is covered is left out: it may show that it has a secret reason.
        self.seen.append(lines if private_to is None or private_to.name == "Bo" else ANY)

    def read(self, prompt):
        return self.typing.pop(0)

    def try_out(self, asked):
        """A refusal, its reason and a hint, and then a legal answer."""
        legal = spell(asked, World(0).answer(asked))
        self.typing = ["25", "why", "hint", "Bo: peek", legal]
        prompt = self.prompt_for(asked)
        if asked.player.name == "Bo" or not shows_secrets(asked):
            self.seen.append((prompt.text, prompt.how, prompt.choices))
        self._insist(asked, None)


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except (Illegal, Mistake) as refusal:
        return str(refusal)


def played(rules, number):
    """The log, and the fault that ended it if one did."""
    log = new_log(rules, [Seat(name, "human") for name in NAMES], 1)
    recorder = Recorder(log, World(number))
    fault = attempt(Game(rules.program(), NAMES, 1, recorder).run, 2)
    return log, recorder.entries, fault


def on_screens(rules, log):
    """Bo's phone and the shared screen, without the tickets, which are random."""
    people = replace(log, seats=[Seat(name, "human") for name in NAMES])
    evening = Evening(rules, ",".join(NAMES), so_far=people)
    evening.do("Bo", "story")  # on to the question, if it is the first of a turn
    tables = json.dumps([evening.table("Bo"), evening.table("host")])
    evening.room.close()
    return tables.replace(evening.room.last_sitting.ticket("Bo"), "")


def seen_by_bo(rules, number, folder, monkeypatch):
    """At each question, by channel."""
    log, entries, fault = played(rules, number)
    seen = {"fault": fault}
    for place in (place for place, entry in enumerate(entries) if "seat" in entry):
        session = Session(rules, Log(**vars(log) | {"entries": entries[:place]}), is_driven=True)
        session.advance()
        asked, table, front = session.question, session.game.table, Table(session)
        front.try_out(asked)
        queries = ["", "fee", *Random(place).sample(QUERIES, 2)]
        now = {f"why {query}": attempt(session.why, "Bo", query) for query in queries}
        now |= {"view": session.view("Bo"), "panels": sheets(table, table.seats[1])}
        now |= {"terminal": front.seen, "protocol": asked.player.name == "Bo" and request(asked)}
        now["web"] = on_screens(rules, session.log())
        seen |= {f"{channel} at entry {place}": value for channel, value in now.items()}
    (path := folder / "game.json").write_text(session.log().text(), "utf-8")
    monkeypatch.setattr(Log, "rules", lambda _: rules)  # compiling them again is slow
    seen["--as"] = attempt(replayed_as_bo, path)
    return seen


def replayed_as_bo(path):
    viewing = Viewing(path, "Bo", 2)
    result = viewing.replay()
    return as_json(result), viewing.why(result, "fee")


@pytest.fixture
def leaks_in(tmp_path, monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 60)

    def compare(text):
        rules = rules_from(text)
        first, *others = (seen_by_bo(rules, n, tmp_path, monkeypatch) for n in range(WORLDS))
        assert len(first) > 2 and all(first.keys() == other.keys() for other in others)
        return {key: (first[key], o[key]) for o in others for key in first if first[key] != o[key]}

    return compare


@pytest.mark.parametrize("seed", range(GAMES))
def test_no_channel_tells_of_a_secret(leaks_in, seed):
    text = made_up(Random(seed))
    leaks = leaks_in(text)
    print(text.removeprefix(HEADING), *list(leaks.items())[:1])
    assert not leaks


@pytest.mark.parametrize(
    ("turn", "channels"),
    [
        ('say "{prize}" to seats[2]\npropose(player, 1)', {"terminal", "web"}),
        ('if ask player wait "Is {prize} enough?": b = 1', {"terminal", "protocol", "web"}),
    ],
)
def test_a_secret_that_the_rules_give_away_is_noticed(leaks_in, turn, channels):
    assert {key.split()[0] for key in leaks_in(with_turn(turn))} == channels


def test_it_is_noticed_if_secrets_are_not_followed(leaks_in, monkeypatch):
    monkeypatch.setattr(Flows, "_spread", lambda _: None)
    leaks = leaks_in(with_turn("a = fee(prize)\npropose(player, a)\nif turn == 2: b = [1][a]"))
    channels = {"why", "protocol", "terminal", "web", "fault", "--as"}
    assert {key.split()[0] for key in leaks} == channels
