import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="looks for processes the POSIX way")

# Each bot starts a child that would outlive it, and notes both.
OPENING = """\
import json, os, sys, time
if not (child := os.fork()):
    os.closerange(0, 3)
    time.sleep(60)
    os._exit(0)
with open("pids", "w") as pids:
    print(os.getpid(), child, file=pids)
def reply(answer):
    print(json.dumps({"answer": answer}), flush=True)
"""
NOTES_ALL = """
for line in sys.stdin:
    with open("heard", "a") as heard:
        heard.write(line)
    request = json.loads(line)
    if request["type"] == "question":
        reply(3 if request["error"] else 99)
"""


def command(script):
    return "exec:" + shlex.join([sys.executable, "-S", str(script)])


def bot(program):
    Path("bot.py").write_text(OPENING + program)
    return command("bot.py")


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    stat = Path(f"/proc/{pid}/stat")  # in a container, nothing may be there to collect an orphan
    try:
        return stat.read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return True


def left_behind():
    if not Path("pids").exists():  # it was ended before it had begun
        return []
    pids = [int(pid) for pid in Path("pids").read_text().split()]
    for _ in range(500):  # a signal takes a moment to arrive
        if not (pids := list(filter(is_running, pids))):
            break
        time.sleep(0.01)
    return pids


@pytest.mark.parametrize("game", ["official", "official-pitch"])
def test_the_example_bot_plays_the_official_games(cli, game):
    seats = f"{command(ROOT / 'examples/outside_bot.py')},bot"
    done = cli(f"play {game} --seed 1 --max-turns 40 --json --players", seats)
    assert (done.status, done.err) == (0, "")
    assert done.json["status"] == "finished" or done.json["turns"] == 40


def test_the_protocol(cli):
    done = cli("play bids.rules --seed 98765 --players", f"Ann,Bo={bot(NOTES_ALL)}", typed="7\n8\n")
    assert done.status == 0 and not left_behind()
    first, again, second, _, end = map(json.loads, Path("heard").read_text().splitlines())
    assert first == {
        "type": "question",
        "protocol": 1,
        "game": "Bids",
        "seat": "Bo",
        "question": "bid",
        "optional": False,
        "view": {
            "turn": 1,
            "round": 1,
            "phase": "play",
            "current": "Ann",
            "table": {"played": 0},
            "players": {name: {"points": 0, "out": False} for name in ("Ann", "Bo")},
            "spaces": {},
        },
        "prompt": "Your bid?",
        "about": {},
        "options": list("0123456789"),
        "how": "a number from 0 to 9",
        "example": "0",
        "error": None,
        "said": [],
    }
    assert "from 0 to 9" in again["error"]
    assert [line[:17] for line in second["said"]] == ["Bids: Ann 7, Bo 3"]
    assert (end["type"], end["winners"], end["scores"]) == ("end", ["Ann"], {"Ann": 15, "Bo": 6})
    assert "Only Bo hears this." in end["said"] and "98765" not in Path("heard").read_text()
    documented = re.findall(
        r"^\| `(\w+)` ", (ROOT / "docs/guides/scripting.md").read_text(), re.MULTILINE
    )
    assert set(first) <= set(documented)


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("time.sleep(60)", "did not reply within"),
        ("sys.exit(3)", "stopped before the game was over"),
        ("while True: sys.stdout.write('x' * 65536)", "over the limit of 1 MB"),
        ("while True: print('hello')", "3 illegal replies in a row. A reply is one line of JSON"),
        ("while True: os.write(1, b'\\xff\\xfe\\x00\\n')", "3 illegal replies in a row"),
        ("while True: reply([1])", "3 illegal replies in a row"),
        ("while True: reply('ten thousand')", "3 illegal replies in a row"),
    ],
    ids=["hangs", "exits", "floods", "chatters", "bytes", "a list", "illegal"],
)
def test_a_bad_bot_leaves_the_game_unfinished_and_no_process(cli, monkeypatch, program, cause):
    monkeypatch.setattr("moviesdsl.players.outside._SECONDS_TO_LEAVE", 0.01)
    seats = "Ann,Bo=" + bot(f"input(); reply(2); input()\n{program}")
    seconds = 1 if "sleep" in program else 30
    done = cli(
        f"play bids.rules --json --log g.json --bot-timeout {seconds} --players",
        seats,
        typed="1\n3\n",
    )
    assert (done.status, done.json["status"]) == (1, "unfinished")
    assert "Bo's program" in done.err and cause in done.err
    assert not left_behind()
    assert "Bids: Ann 1, Bo" in cli("resume g.json --players Bo=human", typed="4\n4\n4\n").out


def test_a_program_that_cannot_start_overwrites_no_log(cli, whole):
    before = whole.read_bytes()
    done = cli("play bids.rules --log whole.json --players", f"{bot('input()')},exec:./missing")
    assert done.status == 1 and "could not be started" in done.err
    assert whole.read_bytes() == before
    assert not left_behind()


def test_opening_a_log_never_starts_a_program(cli, monkeypatch):
    seat = f"Bo={bot(NOTES_ALL)}"
    cli("play bids.rules --log game.json --players", f"Ann,{seat}", typed="1\n")
    cli("resume game.json --log over.json --players", seat, typed="1\n")
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("it was started"))
    assert cli("replay game.json over.json").status == 0
    assert cli("resume over.json").status == 0
    done = cli("resume game.json")
    assert done.status == 1 and "who plays Bo" in done.err
