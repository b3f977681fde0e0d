"""Plays a study's batches on this machine, and gives them back in order.

The standard pools will not do: one cannot be stopped in mid-batch, and the other waits for ever
on a worker that has died.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from moviesdsl.common.interrupts import deaf_children, uninterrupted
from moviesdsl.experiments.batch import Batch, BatchPlayer, Breakdown

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

# Forking hands over the compiled rules for nothing, but is safe only on Linux.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# Seconds of work left, below which starting workers would cost more than it saves.
WORTH_SHARING = 0.25 if START_METHOD == "fork" else 2.0
_MOST_ON_WINDOWS = 63  # it cannot wait for more pipes than this at once
_AHEAD = 8  # batches for each worker that may wait for a slow one before them


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def on_cores(batch_player: BatchPlayer, jobs: int) -> Generator[Batch, None, None]:
    """Starts alone, and takes on workers once it is plain that they will pay."""
    study, began = batch_player.study, time.perf_counter()
    batches = study.batches()
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    for games in batches:
        yield batch_player.play(games)
        spent, left = time.perf_counter() - began, study.games - games.stop
        is_long = spent >= WORTH_SHARING / 10 and spent * left / games.stop >= WORTH_SHARING
        if is_long and min(jobs, left) > 1:
            yield from _shared(batch_player, batches, min(jobs, left))


@contextmanager
def starting_workers(method: str) -> Iterator[None]:
    """Ctrl-C reaches no process that is started inside, and waits until they all are."""
    if method == "spawn" and os.name == "posix":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # starting it would undo `deaf_children`
    with uninterrupted(), deaf_children():
        yield


def become_a_worker() -> None:
    """Leaves Ctrl-C to the parent process, and ends when that does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _shared(batch_player: BatchPlayer, batches: Iterator[range], jobs: int) -> Iterator[Batch]:
    import multiprocessing

    context: Any = multiprocessing.get_context(START_METHOD)
    inherited = batch_player if START_METHOD == "fork" else None
    workers, pipes = [], []
    try:
        with starting_workers(START_METHOD):
            for _ in range(jobs):
                ours, theirs = context.Pipe()
                worker = context.Process(target=_work, args=(inherited, theirs), daemon=True)
                worker.start()
                workers.append(worker)
                pipes.append(ours)
                theirs.close()
        if not inherited:  # a large study waits for the worker's imports, so Ctrl-C must be heard
            for pipe in pipes:
                pipe.send(batch_player.study)
        yield from _deal(batches, pipes)
    except (EOFError, OSError):
        raise Breakdown.of(
            "One of the processes that play the games was stopped, or could not start.",
            "The computer may be short of memory. Try again with a smaller --jobs.",
        ) from None
    finally:
        with uninterrupted():
            for worker in workers:
                worker.kill()
            for worker, pipe in zip(workers, pipes, strict=True):
                worker.join()
                pipe.close()


def _deal(batches: Iterator[range], pipes: list[Any]) -> Iterator[Batch]:
    from multiprocessing.connection import wait

    owed = {pipe: deque[int]() for pipe in pipes}
    early: dict[int, Batch] = {}
    sent = given = 0
    while True:
        # Two each, so that none waits for its next; but everyone's first before anyone's second.
        free = [pipe for held in (0, 1) for pipe in pipes if len(owed[pipe]) <= held]
        room = given + _AHEAD * len(pipes) - sent
        for pipe, games in zip(free, islice(batches, room), strict=False):
            pipe.send(games)
            owed[pipe].append(sent)
            sent += 1
        if given == sent:
            return
        ready: list[Any] = wait(pipes)
        for pipe in ready:
            batch = pipe.recv()
            early[owed[pipe].popleft()] = batch
        while given in early:
            yield early.pop(given)
            given += 1


def _work(inherited: BatchPlayer | None, pipe: Connection) -> None:
    become_a_worker()
    with suppress(EOFError, ConnectionError):
        batch_player = inherited or BatchPlayer(pipe.recv())
        while True:
            pipe.send(batch_player.play(pipe.recv()))


def _end_with_parent() -> None:
    """A parent that is killed outright has no chance to end its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
