"""The time that people have played, over all their sittings."""

from __future__ import annotations

import time

from moviesdsl.play.logs.log import Log


class Stopwatch:
    """It goes on from the last time in the log. An undo does not turn it back."""

    def __init__(self, log: Log) -> None:
        entries = (each for entry in log.entries for each in (entry, *entry.get("undone", ())))
        times = (entry.get("clock") for entry in entries if type(entry) is dict)
        self._before = max((each for each in times if type(each) is int), default=0)
        self._started = time.monotonic()

    def seconds(self) -> int:
        return self._before + int(time.monotonic() - self._started)
