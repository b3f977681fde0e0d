"""Each way that a secret could get out, and beside it what must still be shown."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import mistake_in, new_game, rules_from, shared_rules

import moviesdsl
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.views import HIDDEN, about, describe
from moviesdsl.engine.machine.privacy import is_private, shows_secrets
from moviesdsl.play.session.session import Session, new_log
from moviesdsl.players.seats import Seat, Seated

SAFES = """\
game "Safes"
players 2
record slip:
    title = "slip"
    figure = 0
record copy:
    figure = Ann.pin
player has:
    secret pin = 4700 + player.seat
    secret keys = [4710 + player.seat, 4720]
values:
    Ann = seats[1]
    Bo = seats[2]
costs:
    tax(n: number) = n * 2
    duty(slip) = 3
question sign(player, sum: number):
    prompt "Sign?"
    describe "{sum}"
question post(player, slip):
    prompt "Post the {slip}?"
strategy bot:
    sign: sum > 4000
phase main once:
"""


def safes(turn, more=""):
    return SAFES + "".join(f"    {line}\n" for line in turn.splitlines()) + more


def session_of(turn, more="", answers=()):
    rules = rules_from(safes(turn, more))
    session = Session(rules, new_log(rules, [Seat("Ann", "human"), Seat("Bo", "human")], 1))
    session.advance()
    for typed in answers:
        session.answer(session.question.player.name, typed)
    return session


def why(session, seat, query=""):
    try:
        return session.why(seat, query)[0]
    except Illegal:
        return None


WAIT = '\nlet x = ask Bo wait "Ready?"'
ONLY_ANN = {
    "an argument": ("let x = tax(Ann.pin)", "", "tax(4701) is 9402"),
    "a local": ("let n = Ann.pin\nlet x = tax(n)", "", "tax(4701) is 9402"),
    "a loop": ("for n in Ann.keys: let x = tax(n)", "", "tax(4720) is 9440"),
    "a branch": ("if Ann.pin > 9: let x = tax(1)", "", "tax(1) is 2"),
    "a choice of values": ("let x = tax(1) if Ann.pin > 9 else 0", "", "tax(1) is 2"),
    "and": ("let x = Ann.pin > 9 and tax(1) > 0", "", "tax(1) is 2"),
    "a stop": ("pay", "rule pay:\n    if Ann.pin < 9: stop\n    let x = tax(1)", "tax(1) is 2"),
    "a hook": ("pay", "rule pay: stop\nafter pay when Ann.pin > 9: let x = tax(1)", "tax(1) is 2"),
    "an ending": ("", "ends when tax(Ann.pin) == 0", "tax(4701) is 9402"),
    "a starting value": ("let x = tax(copy().figure)", "", "tax(4701) is 9402"),
    "another name for a record": (
        "let one = slip()\nlet same = one\nsame.figure = Ann.pin\nlet x = tax(one.figure)",
        "",
        "tax(4701) is 9402",
    ),
}


@pytest.mark.parametrize(("turn", "more", "told"), ONLY_ANN.values(), ids=ONLY_ANN)
def test_why_tells_only_a_seat_that_knows_the_secret(turn, more, told):
    session = session_of(turn.replace("let x", "let y") + WAIT, more)
    for query in ("", "tax"):
        assert (why(session, "Ann", query), why(session, "Bo", query)) == (told, None)


@pytest.mark.parametrize(
    "turn",
    [
        "Ann.pin += tax(1)",
        "if Ann.pin > 9: Ann.pin = 0\nlet y = tax(1)",
        'if Ann.pin > 9:\n    let y = tax(1)\n    say "Ann is rich."',
        "reveal Ann.pin\nif Ann.pin > 9: let y = tax(1)",
        'let n = Ann.pin - 4700\nsay "It is {n}."\nlet y = tax(n)',
        "let n = Ann.pin\nn = 1\nlet y = tax(n)",
        "let y = tax(count(Ann.keys) - 1)",
        "let y = any(tax(n) > Ann.pin for n in [1, 3000, 2])",  # it always tries the first
    ],
)
def test_why_still_tells_what_is_no_secret(turn):
    assert why(session_of(turn + WAIT), "Bo") == "tax(1) is 2"


@pytest.mark.parametrize(
    ("turn", "more"),
    [
        ('let n = ask Ann secret bid number from 1 to 9 "Bid?"\nlet y = tax(n)', ""),
        (
            "let bids = ask all [Ann] bid",
            'question bid(player):\n    prompt "Bid?"\n    answer number from 1 to 9\n'
            '    require answer < 7 or tax(answer) > 0 else "No."',
        ),
    ],
)
def test_why_keeps_a_sealed_answer(turn, more):
    session = session_of(turn + WAIT, more, ["7"])
    assert (why(session, "Ann"), why(session, "Bo")) == ("tax(7) is 14", None)


def test_why_shows_a_record_as_it_was():
    turn = "let pad = pad()\nlet y = stamp(pad)\npad.figure = Ann.pin"
    more = "record pad:\n    figure = 5\ncosts:\n    stamp(pad) = 1"
    assert why(session_of(turn + WAIT, more), "Bo") == "stamp(5) is 1"


@pytest.mark.parametrize(
    "turn",
    [
        "let x = ask WHO sign(Ann.pin)",
        "let n = 1\nif Ann.pin > 9: n = 4701\nlet x = ask WHO sign(n)",
        "if Ann.pin > 9: let x = ask WHO sign(4701)\nelse: let y = ask WHO sign(1)",
    ],
)
def test_a_parameter_is_kept_from_a_seat_that_has_not_seen_its_secret(turn):
    mine, theirs = (session_of(turn.replace("WHO", who)).question for who in ("Ann", "Bo"))
    assert (about(mine), describe(mine, True), shows_secrets(mine)) == ({"sum": 4701}, "4701", True)
    assert (about(theirs), describe(theirs, True)) == ({"sum": HIDDEN}, "")


def test_a_question_asked_only_for_a_secret_reason_keeps_its_parameters():
    asked = session_of("if Ann.pin > 9: let x = ask Bo sign(5)").question
    assert (about(asked), is_private(asked)) == ({"sum": 5}, False)


def test_a_prompt_tells_no_more_of_a_record_than_it_prints():
    asked = session_of("let x = ask Bo post(slip(figure: Ann.pin))").question
    assert (asked.prompt, about(asked)) == ("Post the slip?", {"slip": HIDDEN})


@pytest.mark.parametrize(("who", "hinted"), [("Ann", True), ("Bo", "searched")])
def test_a_hint_leaves_out_a_strategy_that_would_see_too_much(who, hinted, monkeypatch):
    monkeypatch.setattr("moviesdsl.players.best.search_answer", lambda _: "searched")
    session = session_of(f"let x = ask {who} sign(Ann.pin)")
    assert (session.hint(who), session.question.seat_answer("bot")) == (hinted, True)


def test_a_refusal_that_quotes_a_secret_is_private():
    more = 'optional question dial(player):\n    prompt "Dial?"\n    answer number from 1 to 9\n'
    more += '    require answer < 9 else "Yours is {player.pin}."\n'
    more += '    require answer < 8 else "Too high."\n'
    session = session_of("let x = ask Ann dial", more)
    assert "Too high" in session.doubt("Ann", "dial", "8")
    assert session.doubt("Ann", "dial", "9") == ""


def test_peek_shows_no_other_secret_through_shown_as():
    more = (
        'record note:\n    n = 0\n    shown as "{Ann.pin}"\nplayer has:\n    secret memo = note()'
    )
    session = session_of(WAIT, more)
    assert "Ann's memo: 4701" in session.secrets("Ann")
    assert "Bo's memo: ?" in session.secrets("Bo")


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("[1][Bo.pin]", "an item that the list does not have"),
        ("[n for n in Bo.keys if n > 4715][3]", "an item that the list does not have"),
        ("Bo.keys[3]", "item 3 of a list that has 2 items"),
    ],
)
def test_a_missing_item_is_named_only_if_that_tells_nothing(item, message):
    assert message in mistake_in(safes(f"let x = {item}"))


def test_two_threads_each_get_their_own_view(tmp_path):
    (path := tmp_path / "safes.rules").write_text(safes(WAIT))
    game = moviesdsl.load(path).new_game(["Ann", "Bo"])

    def pins(seat):
        twin = game.copy()
        return {str([p["pin"] for p in twin.view(seat)["players"].values()]) for _ in range(1000)}

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(2) as threads:
            seen = list(threads.map(pins, ["Ann", "Bo"]))
    finally:
        sys.setswitchinterval(interval)
    assert seen == [{str([4701, HIDDEN])}, {str([HIDDEN, 4702])}]


@pytest.mark.parametrize("name", ["official", "official-pitch"])
def test_the_shipped_games_hide_only_what_they_seal(name):
    met = set()

    class Watching(Seated):
        def answer(self, asked):
            met.add(asked.question.name)
            assert is_private(asked) == asked.is_sealed and not asked.unseen_parameters()
            return super().answer(asked)

    new_game(shared_rules(name), "bot,random,bot", 2, Watching).play(60)
    assert len(met) > 3
