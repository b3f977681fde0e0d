"""Runs a long job in a process of its own, since a thread cannot be stopped in mid-game."""

from __future__ import annotations

import math
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Final

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.experiments.workers import become_a_worker, starting_workers
from moviesdsl.web.long_jobs import Job
from moviesdsl.web.requests import Json, Refused, stale

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_START_METHOD: Final = "spawn"  # it is not safe to fork among threads
_REPLY, _REFUSAL, _DONE = range(3)


class RunningJob:
    def __init__(self, job: Job) -> None:
        context = multiprocessing.get_context(_START_METHOD)
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(job.work, theirs), daemon=True)
        with starting_workers(_START_METHOD):
            self._process.start()
        theirs.close()
        self._seconds, self._deadline = job.seconds, math.inf
        self._latest: Json | None = None
        self._refusal: Refused | None = None

    def outcome(self) -> Json | None:
        """Gives the reply, or None until then. Raises Refused if it failed or was stopped."""
        while not self._pipe.closed and self._has_news():
            self._take_news()
        if time.monotonic() >= self._deadline:
            self._end()
        if self._refusal:
            raise self._refusal
        return self._latest if self._pipe.closed else None

    def _has_news(self) -> bool:
        with suppress(OSError):  # on Windows, this is how a pipe ends
            return self._pipe.poll()
        return True

    def _take_news(self) -> None:
        try:
            sort, news = self._pipe.recv()
        except (EOFError, OSError):
            sort, news = _REFUSAL, "The bots were stopped. The computer may be short of memory."
        if sort == _REPLY:
            if self._latest is None and self._seconds is not None:
                self._deadline = time.monotonic() + self._seconds
            self._latest = news
            return
        if sort == _REFUSAL:
            self._refusal = Refused(news)
        self._end()

    def stop(self) -> None:
        if not self._pipe.closed:
            self._refusal = stale()
            self._end()

    def _end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _work(work: Callable[[], Iterator[Json]], pipe: Connection) -> None:
    become_a_worker()
    with suppress(ConnectionError):
        try:
            for reply in work():
                pipe.send((_REPLY, reply))
        except (Refused, Mistake) as problem:
            pipe.send((_REFUSAL, str(problem)))
        pipe.send((_DONE, None))
