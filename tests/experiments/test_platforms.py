"""The lab where wasmtime cannot load, and Ctrl-C at awkward moments."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import rules_from

from moviesdsl.common import interrupts
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.experiments import matches
from moviesdsl.experiments.runner import Runner
from moviesdsl.players.learning import native
from moviesdsl.players.seats import read_seats

ENDLESS = """game "Endless"
players 2
phase play:
    let pick = ask player pick one of [n for n in 1 to 100000] "Which?"
"""
# Python runs this as it starts, before a worker can have imported anything of ours.
INTERRUPTING = """import os, signal, sys
if "--multiprocessing-fork" in sys.argv:
    os.kill(os.getpid(), signal.SIGINT)
"""
SPAWNING = """from moviesdsl.experiments import workers
from moviesdsl.cli.main import main
workers.START_METHOD, workers.WORTH_SHARING = "spawn", 0
main()
"""


def beside(folder, *arguments):
    """Runs Python with the modules of this folder in front of the real ones."""
    path = os.pathsep.join([str(folder), *sys.path])
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.skipif(os.name != "posix", reason="sets a signal before the program starts")
@pytest.mark.parametrize(
    "command",
    [
        "learn --out out.rules",
        *(pytest.param(it, marks=pytest.mark.slow) for it in ("audit", "simulate --adapt")),
    ],
)
def test_learning_without_wasmtime_is_refused_in_words(run, tmp_path, command):
    Path("wasmtime.py").write_text('raise OSError("no such library")')
    done = beside(tmp_path, "-m", "moviesdsl", *command.split(), "pig.rules")
    assert (done.returncode, done.stdout) == (1, "")
    assert "need wasmtime, which cannot be loaded (no such library)." in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("pointer", "processor", "built_for", "is_installed", "cure"),
    [
        (4, "AMD64", "win32", True, "Install a 64-bit one"),
        (8, "ARM64", "win-amd64", True, "Install the ARM64 one"),
        (8, "riscv64", "linux-riscv64", True, "only for x64 and ARM64"),
        (8, "arm64", "macosx-14.0-arm64", False, "`pip install wasmtime`"),
        (8, "x86_64", "linux-x86_64", True, "--force-reinstall"),
    ],
)
def test_the_cure_fits_the_computer(monkeypatch, pointer, processor, built_for, is_installed, cure):
    for name, stand_in in {
        "why_not_native": lambda: "no",
        "find_spec": lambda _: is_installed,
        "struct": SimpleNamespace(calcsize=lambda _: pointer),
        "platform": SimpleNamespace(machine=lambda: processor),
        "sysconfig": SimpleNamespace(get_platform=lambda: built_for),
    }.items():
        monkeypatch.setattr(native, name, stand_in)
    with pytest.raises(Mistake, match=cure):
        native.require_native()


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_a_worker_that_is_being_spawned_does_not_hear_ctrl_c(run, tmp_path):
    Path("sitecustomize.py").write_text(INTERRUPTING)
    command = "simulate pig.rules --games 40 --jobs 2 --engine python"
    done = beside(tmp_path, "-c", SPAWNING, *command.split())
    assert (done.returncode, done.stderr) == (0, "")
    assert "40 games" in done.stdout


def test_on_windows_workers_are_started_with_ctrl_c_ignored(monkeypatch):
    calls = []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda _, is_on: calls.append(is_on))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(interrupts, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.delattr(signal, "pthread_sigmask", raising=False)
    with interrupts.deaf_children():
        calls.append("start")
    assert calls == [True, "start", False]


@pytest.mark.parametrize("why_not_native", ["", "not installed"])
def test_ctrl_c_stops_a_match_in_the_middle_of_a_game(monkeypatch, why_not_native):
    """Each of these games has 10,000 slow turns, and not one may be played out."""
    monkeypatch.setattr("moviesdsl.experiments.runner.why_not_native", lambda: why_not_native)
    rules, has_begun, turns = rules_from(ENDLESS), threading.Event(), []
    play_all = Runner.play_all

    def watched(runner, seeds, outcomes):
        has_begun.set()
        play_all(runner, seeds, outcomes)
        turns.extend([0, *outcomes.turns])

    def interrupted(_):
        has_begun.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(Runner, "play_all", watched)
    monkeypatch.setattr("moviesdsl.players.pool.awaited", interrupted)
    with pytest.raises(KeyboardInterrupt):
        matches.Matches(rules, read_seats("2", rules.ruleset), [], 1, 1).play("bot", "bot", 2)
    assert max(turns) < 10_000
