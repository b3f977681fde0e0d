"""Plays a study's batches on a Dask cluster, and gives them back in order."""

from __future__ import annotations

import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from moviesdsl.common.diagnostics import mistake
from moviesdsl.common.fingerprint import fingerprint
from moviesdsl.common.shell import command
from moviesdsl.experiments.batch import Batch, BatchPlayer, Breakdown
from moviesdsl.experiments.study import Study

CONNECT_SECONDS = 10
_AHEAD = 8  # batches in flight for each of the cluster's threads
_SECONDS_BETWEEN_COUNTS = 1.0
_SAME_VERSION = (
    "Install this very copy of moviesdsl on each of its machines, and restart Dask there."
)
_own = threading.local()  # it counts as it plays, so a worker's threads cannot share one


def on_cluster(
    study: Study, address: str, tell: Callable[[str], None]
) -> Generator[Batch, None, None]:
    import distributed

    dask: Any = distributed  # only some of it is typed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise mistake(
            None,
            f"I could not reach a Dask scheduler at {address}.",
            "Start one with `dask scheduler`, and give the address that it prints.",
        ) from None
    try:
        yield from _deal(client, study, _Workers(client, address, tell))
    except dask.KilledWorker:
        raise Breakdown.of(
            f"Several workers of the cluster at {address} died while playing the same games.",
            "They may be short of memory. Their own logs should say.",
        ) from None
    except (OSError, CancelledError, ImportError, MemoryError, RuntimeError) as problem:
        reason = str(problem).partition("\n")[0] or type(problem).__name__
        raise Breakdown.of(
            f"The cluster at {address} could not finish the games: {reason}",
            f"Check that it is still running. {_SAME_VERSION}",
        ) from None
    finally:
        client.close()  # which also drops the batches that are not done


class _Workers:
    """They come and go. Dask waits in silence while there are none, so this speaks up."""

    def __init__(self, client: Any, address: str, tell: Callable[[str], None]) -> None:
        self._client, self._address, self._tell = client, address, tell
        self._count()
        if not self._threads:
            self._wait("The cluster has no worker yet.")

    def threads(self) -> int:
        if time.monotonic() - self._counted_at >= _SECONDS_BETWEEN_COUNTS:
            before = self._threads
            self._count()
            if before and not self._threads:
                self._wait("The cluster has lost every worker.")
            elif self._threads and not before:
                self._tell("A worker has joined. Carrying on.")
        return self._threads

    def _count(self) -> None:
        self._threads: int = sum(self._client.nthreads().values())
        self._counted_at = time.monotonic()

    def _wait(self, why: str) -> None:
        start = command("dask", "worker", self._address)
        self._tell(f"{why} Start one with `{start}`, or press Ctrl-C for the figures so far.")


def _deal(client: Any, study: Study, workers: _Workers) -> Iterator[Batch]:
    # Sent with every batch, so that nothing is lost with a worker. Dask does not look into bytes.
    # The study is wrapped twice, so that a worker whose classes differ never has to open it.
    parcel = pickle.dumps((fingerprint(), pickle.dumps(study)))
    batches, flying = study.batches(), deque[Any]()
    while True:
        for games in islice(batches, max(0, _AHEAD * max(1, workers.threads()) - len(flying))):
            flying.append(client.submit(_play, parcel, games.start, games.stop, pure=False))
        if not flying:
            return
        try:
            batch = flying[0].result(timeout=_SECONDS_BETWEEN_COUNTS)
        except TimeoutError:
            if flying[0].status == "error":
                raise
            continue
        flying.popleft()
        yield batch


def _play(parcel: bytes, start: int, stop: int) -> Batch:
    """Workers of every version find this by its name, so that and the parcel's shape must stay."""
    if getattr(_own, "parcel", None) != parcel:
        wanted, study = pickle.loads(parcel)
        if wanted != fingerprint():
            raise RuntimeError(
                "a worker has another copy of moviesdsl, which may play differently."
            )
        _own.batch_player, _own.parcel = BatchPlayer(pickle.loads(study)), parcel
    batch_player: BatchPlayer = _own.batch_player
    return batch_player.play(range(start, stop))
