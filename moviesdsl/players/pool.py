"""The one pool of threads that plays rollouts and matches."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import SimpleQueue
from threading import Event
from typing import Generic, TypeVar

Engine = TypeVar("Engine")
Job = TypeVar("Job")
Result = TypeVar("Result")
_SECONDS_BETWEEN_LOOKS = 0.2  # on Windows, a wait with no end is deaf to Ctrl-C


class Pool(Generic[Engine]):
    """Has a thread for each engine, and lends each job an engine to itself."""

    def __init__(self, engines: Iterable[Engine]) -> None:
        self._free: SimpleQueue[Engine] = SimpleQueue()
        for engine in engines:
            self._free.put(engine)
        self._threads = ThreadPoolExecutor(self._free.qsize())
        self.stop = Event()  # set on closing, for long jobs to look at

    def map(self, play: Callable[[Engine, Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """Starts every job now. Results and errors come in the jobs' order, on any machine."""
        return _in_order(deque(self._threads.submit(self._run, play, job) for job in jobs))

    def close(self) -> None:
        self.stop.set()
        self._threads.shutdown(cancel_futures=True)

    def _run(self, play: Callable[[Engine, Job], Result], job: Job) -> Result:
        engine = self._free.get()
        try:
            return play(engine, job)
        finally:
            self._free.put(engine)


def _in_order(futures: deque[Future[Result]]) -> Iterator[Result]:
    while futures:
        yield awaited(futures.popleft())


def awaited(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], _SECONDS_BETWEEN_LOOKS)
    return future.result()
