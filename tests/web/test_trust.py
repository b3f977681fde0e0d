"""What the server turns away, and what it never sends."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from hosting import Hosted

from moviesdsl.common import limits
from moviesdsl.web import host_actions

SEED = 987654321


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The Pitch, at the budgets."""
    folder = tmp_path_factory.mktemp("table")
    arguments = ["official-pitch", "--players", "Ann,Bo,bot", "--seed", str(SEED)]
    hosted = Hosted(folder, *arguments, "--log", "game.json")
    hosted.ann, hosted.bo = hosted.phone(0), hosted.phone(1)
    hosted.host().do("start", games=0)
    hosted.ann.asked()
    yield hosted
    hosted.stop()


def test_pages_may_load_nothing_from_elsewhere(table):
    status, headers, page = table.phone().request("GET", "/", Origin=None)
    assert status == 200 and "//" not in page
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]


@pytest.mark.parametrize(
    ("method", "path", "changed", "status"),
    [
        ("GET", "/", {"Host": "table.example", "Origin": None}, 421),
        ("POST", "/api/screen", {"Origin": "http://table.example"}, 403),
        ("POST", "/api/screen", {"Origin": "null"}, 403),
        ("POST", "/api/screen", {"Origin": None}, 403),
        ("POST", "/api/screen", {"Content-Length": str(limits.REQUEST_BYTES + 1)}, 413),
        ("POST", "/api/screen", {"Content-Length": "2", "Transfer-Encoding": "chunked"}, 413),
        ("POST", "/api/screen", {"Content-Length": "0" * 12 + "200000"}, 413),
        ("POST", "/api/nothing", {}, 404),
        ("GET", "/../room.py", {}, 404),
        ("GET", "/game.json", {}, 404),
    ],
)
def test_what_no_page_of_ours_sends_is_refused(table, method, path, changed, status):
    assert table.host().request(method, path, "{}", **changed)[0] == status


@pytest.mark.parametrize("body", ["", "[]", "{", "[" * 50_000, '{"seat": 1}', '{"seat": "Ann"}'])
def test_a_malformed_request_changes_nothing(table, body):
    before = table.ann.screen()
    assert table.ann.request("POST", "/api/answer", body)[0] == 400
    assert table.ann.screen() == before


def test_only_the_host_runs_the_table_and_only_its_holder_plays_a_seat(table):
    for action in [*host_actions.CHANGES, "compare"]:
        assert table.ann.attempt(action, place=1, games=1)[0] == 403, action
    ticket = table.bo.asked()["ticket"]
    for device in (table.ann, table.host(), table.phone()):
        for action in ("answer", "preview", "hint", "undo", "speak-up", "go-on", "never-mind"):
            assert device.attempt(action, seat="Bo", ticket=ticket)[0] == 403, action
        assert device.attempt("take", place=1)[0] == device.attempt("leave", place=1)[0] == 403
        assert device.do("screen", looking="Bo")["screen"]["table"]["viewer"] != "Bo"


def test_no_one_gets_the_seed_the_log_or_a_token(table):
    for device in (table.ann, table.host(), table.phone()):
        sent = json.dumps([device.screen(), device.do("story"), device.do("rules")])
        assert str(SEED) not in sent and table.bo.token not in sent
        assert (device.attempt("log")[0], device.attempt("chart")[0]) == (403, 409)
    cards = table.folder / ".game.json.table"
    assert table.bo.token not in cards.read_text() and cards.stat().st_mode & 0o077 == 0


def test_a_flood_is_slowed_and_a_stalled_phone_holds_up_no_one(table):
    with socket.create_connection(("127.0.0.1", table.port)) as stalled:
        place = f"127.0.0.1:{table.port}"
        head = f"POST /api/answer HTTP/1.1\r\nHost: {place}\r\nOrigin: http://{place}\r\n"
        stalled.sendall(f"{head}Content-Length: 50\r\n\r\n{{".encode())
        flooder = table.bo
        assert any(flooder.attempt("log")[0] == 429 for _ in range(500))
        assert table.ann.attempt("log")[0] == 403


def test_a_double_tap_answers_once(hosting):
    hosted = hosting("official-pitch", "--players", "Ann,bot", "--log", "game.json")
    ann = hosted.phone(0)
    hosted.host().do("start", games=0)
    ann.answer(answer={})
    own = ann.asked()
    tap = {"seat": "Ann", "ticket": own["ticket"], "draft": {"answer": "a moose"}}
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: ann.attempt("answer", **tap)[0], range(4))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert "Locations" in ann.asked()["question"]["heading"]

    hosted.crash_and_resume()
    assert "Locations" in ann.asked()["question"]["heading"]
    assert ann.attempt("answer", **tap)[0] == 409


def heard_in_a_game_of_the_pitch(hosting, budget, quirk):
    """All that Bo's phone and the shared screen can get, after each move, as Ann plays so."""
    hosted = hosting("official-pitch", "--players", "Bo,Ann,bot", "--seed", "5")
    bo, ann, tv = hosted.phone(0), hosted.phone(1), hosted.host()
    tv.do("start", games=0)
    heard = []

    def listen():
        for device in (bo, tv):
            screen = device.screen(lambda it: it["table"]["awaited"])
            asked = [device.attempt("why", thing="Ann"), device.attempt("story")]
            heard.append(re.sub(r'"ticket": "\w+', '"ticket": "', json.dumps([screen, *asked])))

    ann.answer(answer=budget)
    listen()
    ann.do("undo", seat="Ann", ticket=ann.screen()["table"]["own"][0]["ticket"])
    ann.answer(answer={"Props": 5})
    bo.answer(answer={})
    for device, words in ((bo, "a moose"), (ann, quirk)):
        for _ in range(4):
            device.answer(answer=words)
    listen()
    return heard, json.dumps(ann.screen())


@pytest.mark.slow
def test_changing_one_seats_secrets_changes_nothing_that_the_others_receive(hosting):
    one, own = heard_in_a_game_of_the_pitch(hosting, {"Actors": 20}, "a tuba")
    other, others_own = heard_in_a_game_of_the_pitch(hosting, {"Props": -3}, "a very long ladder")
    assert one == other
    assert "a moose" in one[-2] and "a moose" not in one[-1]
    assert "a tuba" in own and "a very long ladder" in others_own
