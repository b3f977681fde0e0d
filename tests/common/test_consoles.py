"""Output survives a C locale, a console that is not UTF-8, and a reader that goes away."""

import io
import os
import subprocess
import sys

import pytest
from helpers import movies

from moviesdsl.cli.output import prepare_streams, show

C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
RULES = 'game "映画"\nplayers 2\nphase p once:\n    say "{player} → café"\n'


@pytest.mark.parametrize("environment", [C_LOCALE, {"PYTHONIOENCODING": "cp1252"}])
def test_pipes_are_utf8_in_any_locale(tmp_path, environment):
    (tmp_path / "мои правила.rules").write_text(RULES, "utf-8")
    arguments = ["мои правила.rules", "--players=Зоя=bot,Bo=bot", "--log=моя игра.json"]
    played = movies("play", *arguments, cwd=tmp_path, **environment)
    replayed = movies("replay", "моя игра.json", cwd=tmp_path, **environment)
    assert "Зоя → café" in played.stdout, played.stderr
    assert "Зоя → café" in replayed.stdout, replayed.stderr


def test_a_file_named_inside_another_is_found_in_a_c_locale(tmp_path):
    (tmp_path / "игра.rules").write_text(RULES, "utf-8")
    (tmp_path / "v.rules").write_text('variant "V"\nextends "игра.rules"\n', "utf-8")
    done = movies("check", "v.rules", cwd=tmp_path, **C_LOCALE)
    assert done.returncode == 0, done.stderr


def test_a_console_shows_what_it_can(monkeypatch):
    class Console(io.TextIOWrapper):
        def isatty(self):
            return True

    console = Console(io.BytesIO(), "cp1252", newline="\n")
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, console)
    prepare_streams()
    show("Зоя café")
    console.flush()
    assert console.buffer.getvalue() == "??? café\n".encode("cp1252")


@pytest.mark.parametrize("command", ["rules official", "play pig --players=2", "--help"])
def test_a_closed_pipe_is_passed_over_in_silence(command, tmp_path):
    (tmp_path / "pig.rules").write_text(RULES, "utf-8")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "moviesdsl", *command.split()],
        stdin=subprocess.DEVNULL,
        stdout=writing,
        stderr=subprocess.PIPE,
        text=True,
        cwd=tmp_path,
        timeout=60,
    )
    os.close(writing)
    assert done.stderr == ""
