"""Each command that is printed for pasting is pasted into a real shell."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import ROOT
from hypothesis import example, given, settings
from hypothesis import strategies as st

from moviesdsl.common.diagnostics import tidy
from moviesdsl.common.kinds import Seating
from moviesdsl.common.shell import command
from moviesdsl.players.seats import Seat, read_seats, write_seats

WORDS = [
    *["O'Neil $(echo hi)", "`echo hi`", "a;b", "a&b|c>d", "*", "~", "#x", "@x", "=ls", "{a,b}"],
    *["a,b", "1kb,2", "-g.json", "-5", "$HOME", "%PATH%", "%PATH:a=b%", "100%", "hi!", "a^b", ""],
    *['say "a b" now', '"', '"a&b"=bot', "it’s “so”", "Zoë", "a\\b", "C:\\my games\\", "a\\\\'b"],
]
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
FAILS = (
    'game "T"\nplayers 2\nseats {}\nphase go:\n    say "Go, {{current}}."\n    let x = [1][turn]\n'
)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a script as `movies`")


def run_in(shell, line, **more):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    if shell == "cmd":
        started = f'cmd /d /s /c "{line}"'
    elif shell in ("pwsh", "powershell"):
        started = [shell, "-NoProfile", "-Command", line]
    else:
        started = [shell, "-c", f"{line}; exit"]  # or it would replace itself with the program
    return subprocess.run(started, input="", capture_output=True, encoding="utf-8", **more)


def echoed(shell, written, folder, before=""):
    (folder / "echo.py").write_text(ECHO)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    line = f"{before}{Path(sys.executable).name} echo.py {written}"
    return json.loads(run_in(shell, line, cwd=folder, env=os.environ | {"PATH": path}).stdout)


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh", "fish", "cmd", "powershell", "pwsh"])
def test_every_word_reaches_the_program_as_it_was(shell, tmp_path):
    assert echoed(shell, command(*WORDS, shell=shell), tmp_path) == WORDS


def test_words_for_the_old_powershell_survive_its_way_of_passing_them(tmp_path):
    legacy = "$PSNativeCommandArgumentPassing = 'Legacy'; "
    assert echoed("pwsh", command(*WORDS, shell="powershell"), tmp_path, legacy) == WORDS


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("C:\\games\\g.json", "C:\\games\\g.json"),
        ("Ann=bot,Tom & Jo=bot", '"Ann=bot,Tom & Jo=bot"'),
        ("%PATH%&x", '^"^%^PATH^%^&x^"'),
        ('"a&b"=bot', '^"^"^"a^&b^"^"=bot^"'),
        ("my games\\", '^"my games\\\\^"'),
    ],
)
def test_words_for_cmd(word, written):
    assert command(word, shell="cmd") == written


GAME = SimpleNamespace(title="T", fewest=1, most=9, seat_names=[], strategies=[], seating=Seating())
NAMES = st.lists(st.sampled_from([*"aB ,=\"'2", "exec:", "bot"]), max_size=6).map("".join).map(tidy)


@settings(max_examples=300)
@given(st.lists(NAMES.filter(bool), min_size=1, max_size=3, unique_by=str.casefold))
@example(['"a', 'b"'])
def test_any_seats_are_read_as_they_were_written(names):
    seats = [Seat(name, "bot") for name in names]
    assert read_seats(write_seats(seats), GAME) == seats


def test_quotes_that_a_name_does_not_need_are_part_of_it():
    assert read_seats('"Ace"=bot', GAME) == [Seat('"Ace"', "bot")]


@pytest.fixture(params=["sh", "pwsh"])
def paste(request, tmp_path):
    """Runs a line in a shell where `movies` is a command, and gives all that it printed."""
    script = tmp_path / "bin" / "movies"
    script.parent.mkdir()
    script.write_text(f"#!{sys.executable}\nfrom moviesdsl.cli.main import main\nmain()\n")
    script.chmod(0o755)
    path = f"{script.parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)}

    def paste(line):
        done = run_in(request.param, line, cwd=tmp_path, env=environment)
        return done.stdout + done.stderr

    return paste


def offered(printed):
    return re.search(r"^  (movies .*)", printed, re.MULTILINE)[1]


@posix_only
def test_a_simulated_game_is_watched_whatever_its_seats_and_file_are_called(paste, tmp_path):
    (tmp_path / "-t.rules").write_text(FAILS.format('"exec:touch ran", "O\'Neil, $(echo a=b)"'))
    watched = paste(offered(paste("movies simulate --games 2 '--' '-t.rules'")))
    assert "Go, exec:touch ran.\nGo, O'Neil, $(echo a=b).\n" in watched
    assert not (tmp_path / "ran").exists()


@posix_only
def test_a_game_is_resumed_whatever_its_log_and_seats_are_called(paste, tmp_path):
    log = tmp_path / "-g $x.json"
    resume = offered(paste("movies play official --players 2 --max-turns 0 --log '-g $x.json'"))
    saved = json.loads(log.read_text())
    names = ["O'Neil $(echo hi)", "exec:touch ran"]
    saved["players"] = [{"name": name, "kind": "exec:gone"} for name in names]
    saved["entries"], saved["result"]["scores"] = [], dict.fromkeys(names, 0)
    log.write_text(json.dumps(saved))
    log_again = paste(f"{resume} --max-turns 2")
    cure = re.search("Add `(.*?)`", log_again)[1]
    assert "Unfinished after 2 turns" in paste(f"{resume} {cure} --max-turns 2")
    assert json.loads(log.read_text())["players"] == [{"name": n, "kind": "bot"} for n in names]


@posix_only
def test_a_new_variant_is_played_whatever_it_is_called(paste, tmp_path):
    play = offered(paste("movies new './-my $rule'"))
    assert "Unfinished after 1 turn" in paste(f"{play} --max-turns 1")
    assert play in (tmp_path / "-my $rule.rules").read_text()
