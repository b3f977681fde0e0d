"""A progress bar on standard error, for a person at a terminal only."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress

from moviesdsl.cli.output import is_terminal
from moviesdsl.common.diagnostics import printable

_WIDTH = 24
_SECONDS_BETWEEN = 0.1


class Progress:
    """Drawn by hand: Rich's bar runs a thread, and a process with threads is unsafe to fork."""

    def __init__(self, doing: str, games: int | None = None) -> None:
        """`show` is given a count of these games, or if there are none, a share of the work."""
        self._doing, self._games, self._is_wanted = doing, games, is_terminal(sys.stderr)
        self._began = self._drawn_at = time.monotonic()
        self._length = 0
        self._draw(f"{doing}...")

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        self._length += 2  # the terminal's own ^C
        self._draw("")

    def show(self, done: float) -> None:
        now, share = time.monotonic(), min(1, done / (self._games or 1))
        if now - self._drawn_at < _SECONDS_BETWEEN or not share:
            return
        self._drawn_at = now
        left = (now - self._began) * (1 - share) / share
        wait = f"{left:.0f} s" if left < 100 else f"{left / 60:,.0f} min"
        bar = "#" * int(_WIDTH * share)
        what = f"{done:,} of {self._games:,} games" if self._games else self._doing
        self._draw(f"[{bar:.<{_WIDTH}}] {what}, {wait} left")

    def _draw(self, line: str) -> None:
        if not self._is_wanted:
            return
        columns = 80
        with suppress(OSError):
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or columns
        sys.stderr.write(f"\r{printable(line).ljust(self._length)[: columns - 1]}\r")
        sys.stderr.flush()
        self._length = len(line)
