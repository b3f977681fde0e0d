"""A progress bar on standard error, for a person at a terminal only."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress

from moviesdsl.cli.output import is_terminal

_WIDTH = 24
_SECONDS_BETWEEN = 0.1


class Progress:
    """Drawn by hand: Rich's bar runs a thread, and a process with threads is unsafe to fork."""

    def __init__(self, games: int) -> None:
        self._games, self._is_wanted = games, is_terminal(sys.stderr)
        self._began = self._drawn_at = time.monotonic()
        self._length = 0
        self._draw(f"Playing {games:,} games...")

    def show(self, done: int) -> None:
        now = time.monotonic()
        if now - self._drawn_at < _SECONDS_BETWEEN:
            return
        self._drawn_at = now
        left = (now - self._began) * (self._games - done) / done
        wait = f"{left:.0f} s" if left < 100 else f"{left / 60:,.0f} min"
        bar = "#" * (_WIDTH * done // self._games)
        self._draw(f"[{bar:.<{_WIDTH}}] {done:,} of {self._games:,} games, {wait} left")

    def clear(self) -> None:
        self._length += 2  # the terminal's own ^C
        self._draw("")

    def _draw(self, line: str) -> None:
        if not self._is_wanted:
            return
        columns = 80
        with suppress(OSError):
            columns = os.get_terminal_size(sys.stderr.fileno()).columns or columns
        sys.stderr.write(f"\r{line.ljust(self._length)[: columns - 1]}\r")
        sys.stderr.flush()
        self._length = len(line)
