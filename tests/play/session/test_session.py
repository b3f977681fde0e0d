"""A session driven step by step, as a front that must never block would drive it."""

from random import Random

import pytest
from helpers import ROOT, play, rules_from

from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.loader import load
from moviesdsl.play.logs.log_file import LogFile
from moviesdsl.play.logs.recorder import Recorder
from moviesdsl.play.logs.replay import replay
from moviesdsl.play.session.autosave import Autosave
from moviesdsl.play.session.listener import Listener
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import bot_mind, read_seats

AUCTION = """
game "Auction"
players 2 to 5
player has:
    won = 0
question bid(player):
    prompt "How much?"
    answer number from 0 to (0 if player.seat == 2 else 9)
phase bidding:
    let bids = ask all players bid
    let face = roll d6
    say "{bids}; {face}"
    for each in players:
        each.won += bids[each]
scoring:
    won: player.won
"""


class Notes(Listener):
    def __init__(self):
        self.heard = []

    def say(self, text, audience):
        self.heard.append(text)

    def turn_begins(self):
        self.heard.append("a turn")

    def rewind(self, mark):
        self.heard.append("again")

    def lapsed(self, seat, question):
        self.heard.append((seat, question))


def begun(rules, players, listener=None, seed=1, real_dice=False, **more):
    log = new_log(rules, read_seats(players, rules.ruleset), seed, real_dice)
    session = Session(rules, log, listener or Notes(), **more)
    session.advance()
    return session


def waiting(session):
    return [asked.player.name for asked in session.questions]


def test_a_sealed_round_is_open_at_once_and_logged_in_the_rules_order():
    rules, bids = rules_from(AUCTION), {"Ann": "1", "Di": "4", "Ed": "5"}
    logs = []
    for order in (["Ann", "Di", "Ed"], ["Ed", "Ann", "Di"], ["Di", "Ed", "Ann"]):
        session = begun(rules, "Ann,Bo,Cy=random,Di,Ed")
        for done, seat in enumerate(order):
            # Bo has only one legal bid, and Cy is a bot.
            assert waiting(session) == sorted(order[done:])
            session.answer(seat, bids[seat])
        logs.append(session.log())
    assert logs[0] == logs[1] == logs[2]
    assert [entry["seat"] for entry in logs[0].entries[:4]] == ["Ann", "Cy", "Di", "Ed"]
    assert replay(logs[2], rules=rules).result.turns == 1


@pytest.mark.parametrize("kind", ["random", "search"])
def test_a_hint_out_of_order_is_the_one_given_in_order(kind):
    rules = rules_from(AUCTION + "ends when turn > 2\n")
    for seed in range(3):
        session = begun(rules, "Ann,Bo,Cy,Di", seed=seed)
        early = session.hint("Di", bot_mind(kind))
        session.answer("Ann", "1")
        session.answer("Cy", "1")
        assert session.hint("Di", bot_mind(kind)) == early


def test_a_seat_that_searches_plays_as_it_does_anywhere_else():
    rules, notes = rules_from(AUCTION + "ends when turn > 2\n"), Notes()
    begun(rules, "search,bot,bot", notes)
    assert [line for line in notes.heard if line != "a turn"] == play(rules, "search,bot,bot", 1)[1]


def test_a_sealed_answer_is_given_once_and_can_be_taken_back_unannounced():
    notes = Notes()
    session = begun(rules_from(AUCTION), "Ann,Bo,Cy,Di=bot", notes)
    session.answer("Cy", "3")
    for words, move in [
        ("Cy is not being asked", lambda: session.answer("Cy", "4")),
        ("from 0 to 9", lambda: session.answer("Ann", "10")),
        ("no answer to take back", lambda: session.undo("Ann")),
        ("not played by a person", lambda: session.undo("Di")),
        ("no seat called Zed", lambda: session.undo("Zed")),
        ("No die or card", lambda: session.enter("3")),
        ("no `bid` to speak up with", lambda: session.speak_up("Ann", "bid", "1")),
    ]:
        with pytest.raises(Illegal, match=words):
            move()
    assert waiting(session) == ["Ann"]
    session.undo("Cy")
    assert waiting(session) == ["Ann", "Cy"]
    session.answer("Cy", "7")
    session.answer("Ann", "2")
    assert len(notes.heard) == 3 and notes.heard[1].startswith("Ann 2, Bo 0, Cy 7")


def test_a_front_can_take_bots_a_turn_at_a_time():
    rules, notes, unpaused = load("official"), Notes(), Notes()
    session = begun(rules, "bot,bot", notes, max_turns=6, pauses_between_turns=True)
    turns = []
    while session.is_between_turns:
        turns.append(session.game.table.turn)
        session.advance()
    assert turns == [1, 2, 3, 4, 5, 6, 7]
    assert session.close() == begun(rules, "bot,bot", unpaused, max_turns=6).close()
    assert notes.heard == unpaused.heard


def test_what_is_said_too_early_lapses_after_the_next_round():
    notes = Notes()
    session = begun(rules_from(on="official", negotiation="no"), "Ann,Bo", notes)
    session.speak_up("Bo", "offer", "Ann give 5k")
    dropped = "Bo", "offer"
    while session.game.table.round < 3:
        assert dropped not in notes.heard
        session.answer(seat := waiting(session)[0], spell(session.question, session.hint(seat)))
    assert dropped in notes.heard


class Fidget(Notes):
    """Answers, throws, undoes and speaks up at random."""

    def __init__(self, blocks, seed):
        super().__init__()
        self.blocks, self.random, self.moves = blocks, Random(seed), 0

    def attend(self):
        session, random = self.session, self.random
        self.moves += 1
        if self.moves > 120:
            raise KeyboardInterrupt
        try:
            if random.random() < 0.05:
                session.undo(random.choice([None, *session.people]))
            elif random.random() < 0.1 and session.optional_questions:
                words = random.choice(["", "Ann give 1k", "Bo give 2k", "title Jaws"])
                question = random.choice(session.optional_questions)
                session.speak_up(random.choice(session.people), question, words)
            elif session.throw:
                session.enter(random.choice(session.throw.options))
            else:
                asked = random.choice(session.questions)
                seat = asked.player.name
                session.answer(seat, spell(asked, session.hint(seat, bot_mind("bot"))))
        except Illegal as illegal:
            self.heard.append(str(illegal))


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize(
    "name", ["official", "official-pitch", ROOT / "examples/five-tricks.rules"]
)
def test_stepping_and_blocking_give_the_same_game(name, real_dice):
    rules = load(str(name))
    for seed in range(3):
        games = []
        for blocks in (True, False):
            front = Fidget(blocks, seed)
            log = new_log(rules, read_seats("Ann,bot,Bo", rules.ruleset), seed, real_dice)
            session = front.session = Session(rules, log, front)
            try:
                session.advance()
                while session.question or session.throw:
                    front.attend()
            except KeyboardInterrupt:
                pass
            games.append((session.close(), front.heard))
        assert games[0] == games[1]
        assert len(games[0][0].entries) > 20
        assert not replay(games[0][0], rules=rules).note


def test_an_answer_costs_no_more_late_in_a_long_game(tmp_path, monkeypatch):
    work = {"entries": 0, "bytes": 0}
    record, write = Recorder._record, LogFile.write

    def counted_record(self, entry):
        work["entries"] += 1
        record(self, entry)

    def counted_write(self, text):
        work["bytes"] += len(text)
        write(self, text)

    monkeypatch.setattr(Recorder, "_record", counted_record)
    monkeypatch.setattr(LogFile, "write", counted_write)
    monkeypatch.setattr("moviesdsl.play.session.autosave._SMALL", 2_000)
    monkeypatch.setattr("os.fsync", lambda _: None)
    rules, path = rules_from(AUCTION), tmp_path / "game.json"
    log = new_log(rules, read_seats("Ann,Bo,bot", rules.ruleset), 1)
    session = Session(rules, log, autosave=Autosave(LogFile(path), log, "", pytest.fail))
    session.advance()
    costs = []
    for _ in range(1_000):
        work["entries"] = 0
        session.answer("Ann", "1")
        costs.append(work["entries"])
    session.close()
    assert costs[9] == costs[999] == max(costs)
    assert work["bytes"] < 4 * path.stat().st_size
