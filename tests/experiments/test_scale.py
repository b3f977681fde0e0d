"""Many cores, a cluster, and stopping half-way."""

import json
import multiprocessing
import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from moviesdsl.cli import reporting
from moviesdsl.cli.progress import Progress
from moviesdsl.common.fingerprint import PACKAGE, fingerprint
from moviesdsl.experiments import cluster, workers

pytestmark = pytest.mark.slow
STUDY = "sweep pig.rules --vary target=20,30 --games 600 --seed 5 --track winners --track 1/round"
ENDLESS = [sys.executable, "-m", "moviesdsl", "simulate", "pig.rules", "--games", "1000000000"]
posix = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture
def eager(monkeypatch):
    """Takes on workers however small the run."""
    monkeypatch.setattr(workers, "WORTH_SHARING", 0)


def everything(run, options):
    return run(f"{STUDY} --json --csv games.csv {options}").stdout, Path("games.csv").read_text()


def at_game(monkeypatch, number, act):
    waiting = [act]
    monkeypatch.setattr(
        Progress, "show", lambda _, done: waiting.pop()() if waiting and done >= number else None
    )


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(("jobs", "method"), [(3, workers.START_METHOD), (2, "spawn")])
def test_results_are_the_same_for_any_jobs(run, eager, monkeypatch, jobs, method):
    alone, started = everything(run, "--jobs 1"), []
    monkeypatch.setattr(workers, "START_METHOD", method)
    at_game(monkeypatch, 100, lambda: started.extend(multiprocessing.active_children()))
    assert everything(run, f"--jobs {jobs}") == alone
    assert len(started) == jobs
    assert not multiprocessing.active_children()


def test_a_run_that_is_not_worth_sharing_starts_no_workers(figures, monkeypatch):
    monkeypatch.setattr(workers, "WORTH_SHARING", 1e9)
    monkeypatch.delattr(workers, "_shared")
    assert figures("simulate pig.rules --games 50 --jobs 4")["games"] == 50


def test_a_failing_rule_gives_its_line_and_seed(run, variant, eager):
    variant("odd", "after take_turn when turn == 110:\n    player.banked = 1 / (turn - 110)")
    command = "compare pig.rules odd.rules --games 5000 --seed 1 --json"
    done = run(command, "--jobs", "2", status=1)
    assert (done.stdout, done.stderr[:12]) == ("", "odd.rules:4:")
    assert done.stderr == run(command, "--jobs", "1", status=1).stderr
    seed = re.search(r"seed is (\d+)", done.stderr)[1]
    assert "divides by zero" in run(f"play odd.rules --quiet --seed {seed}", status=1).stderr


def test_a_failing_tracked_expression_gives_the_seed(run):
    done = run("simulate pig.rules --track", "1 / (turn - turn)", status=1)
    assert re.search(r"(?s)--track:1:.*divides by zero.*seed is \d+", done.stderr)


def test_a_worker_that_dies_stops_the_run_and_leaves_its_figures(run, eager, monkeypatch):
    at_game(monkeypatch, 50, lambda: multiprocessing.active_children()[0].kill())
    done = run("simulate pig.rules --games 100000 --jobs 2 --json", status=1)
    assert "smaller --jobs" in done.stderr
    assert json.loads(done.stdout)["games"] >= 50
    assert not multiprocessing.active_children()


def test_windows_gets_no_more_workers_than_it_can_wait_for(run, eager, monkeypatch):
    asked = []
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers, "_shared", lambda _, batches, jobs: asked.append(jobs) or [])
    run("simulate pig.rules --games 100 --jobs 96")
    assert max(asked) == 63


@pytest.fixture
def under_way(run):
    """A run that would take days, and its two workers."""
    process = subprocess.Popen(
        [*ENDLESS, "--jobs", "2", "--seed", "1", "--json", "--csv", "games.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    with process:
        try:
            wait_until(lambda: len(psutil.Process(process.pid).children()) >= 2)
            yield process, psutil.Process(process.pid).children()
        finally:
            process.kill()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix
def test_ctrl_c_reports_what_is_done(under_way, figures):
    process, workers = under_way
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
    shown, told = process.communicate(timeout=60)
    found = json.loads(shown)
    assert process.returncode == 130
    assert told == f"Stopped after {found['games']:,} of 1,000,000,000 games.\n"
    assert len(Path("games.csv").read_text().splitlines()) == 1 + found["games"]
    whole = figures(f"simulate pig.rules --seed 1 --games {found['games']}")
    assert found == whole | {"interrupted": True}
    wait_until(lambda: all(map(is_gone, workers)))


@posix
def test_workers_end_with_a_parent_that_is_killed(under_way):
    process, workers = under_way
    process.kill()
    wait_until(lambda: all(map(is_gone, workers)))
    assert "Traceback" not in process.stderr.read()


@posix
def test_a_terminal_gets_a_progress_bar(run):
    import pexpect

    def heed_ctrl_c():  # a suite run in the background has it ignored, and passes that on
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = [*ENDLESS[1:], "--jobs", "1"]
    with pexpect.spawn(ENDLESS[0], arguments, encoding="utf-8", preexec_fn=heed_ctrl_c) as terminal:
        terminal.expect(r"\] [\d,]+ of 1,000,000,000 games")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
        assert "Player1 (bot)" in terminal.before


@contextmanager
def local_cluster(workers, processes=True, **scheduler):
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=workers,
            threads_per_worker=2,
            processes=processes,
            protocol="tcp://",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0", **scheduler},
            local_directory=str(Path.cwd()),
            silence_logs=50,
        ) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield local, list(client.run(os.getpid).values())


@posix
def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(run, monkeypatch):
    alone, killed = everything(run, "--jobs 1"), []
    with local_cluster(2) as (local, pids):
        address = local.scheduler_address

        def kill():
            os.kill(pids[0], signal.SIGKILL)
            killed.append(pids[0])

        at_game(monkeypatch, 100, kill)
        assert everything(run, f"--scheduler {address}") == alone
        assert killed
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    assert "could not reach" in run(f"{STUDY} --scheduler {address}", status=1).stderr


def test_what_was_learned_travels_to_a_cluster(run, teach):
    teach("roll_again: pot < 20")
    adapted = "simulate pig.rules --games 5 --seed 1 --adapt --engine python"
    with local_cluster(1, processes=False) as (local, _):
        shown = run(f"{adapted} --scheduler {local.scheduler_address}").stdout
    assert "(learned)" in shown
    assert shown == run(adapted).stdout


def test_losing_every_worker_is_told_and_a_new_one_carries_on(run, monkeypatch):
    alone, told, noticed = everything(run, "--jobs 1"), [], threading.Event()

    def tell(text):
        told.append(text)
        if "lost every worker" in text:
            noticed.set()

    monkeypatch.setattr(reporting, "tell", tell)
    with local_cluster(1, processes=False) as (local, _):
        rescue = threading.Thread(target=lambda: (noticed.wait(30), local.scale(1)))
        at_game(monkeypatch, 100, lambda: (local.scale(0), rescue.start()))
        assert everything(run, f"--scheduler {local.scheduler_address}") == alone
        rescue.join()
        assert any(f"`dask worker {local.scheduler_address}`" in text for text in told)


@posix
def test_a_cluster_that_gives_up_leaves_the_figures_so_far(run, figures, monkeypatch):
    with local_cluster(1, allowed_failures=0) as (local, (pid,)):

        def kill():  # once it has work in hand, which Dask then blames
            os.kill(pid, signal.SIGSTOP)
            threading.Timer(1, os.kill, (pid, signal.SIGKILL)).start()

        at_game(monkeypatch, 50, kill)
        command = (
            f"simulate pig.rules --games 100000 --seed 1 --scheduler {local.scheduler_address}"
        )
        done = run(command, "--json", status=1)
    found = json.loads(done.stdout)
    assert "died while playing" in done.stderr
    whole = figures(f"simulate pig.rules --seed 1 --games {found['games']}")
    assert found == whole | {"interrupted": True}


@posix
def test_a_worker_with_other_source_is_refused(run, monkeypatch):
    with local_cluster(1) as (local, _):
        monkeypatch.setattr(cluster, "fingerprint", lambda: "another")
        done = run(f"{STUDY} --scheduler {local.scheduler_address}", status=1)
    assert "another copy of moviesdsl" in done.stderr
    assert done.stdout == ""


def test_a_worker_compares_source_before_it_opens_the_study():
    with pytest.raises(RuntimeError, match="another copy"):
        cluster._play(pickle.dumps(("another", b"no pickle")), 0, 1)


@pytest.mark.parametrize(
    ("name", "edit", "is_same"),
    [
        ("common/limits.py", lambda old: old + b"#", False),
        ("language/syntax/grammar.lark", lambda old: old + b"\n", False),
        ("language/linker/prelude.rules", lambda old: old + b"\n", False),
        ("common/limits.py", lambda old: old.replace(b"\r", b"").replace(b"\n", b"\r\n"), True),
        ("rulesets/official.rules", lambda old: b"only in a wheel", True),
    ],
)
def test_the_fingerprint_follows_the_source(tmp_path, name, edit, is_same):
    copy = shutil.copytree(PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / name).parent.mkdir(exist_ok=True)
    (copy / name).touch()
    (copy / name).write_bytes(edit((copy / name).read_bytes()))
    assert (fingerprint(copy) == fingerprint()) == is_same
