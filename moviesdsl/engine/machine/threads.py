"""Waiting for work that another thread does, without going deaf to Ctrl-C."""

from __future__ import annotations

from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")
_SECONDS_BETWEEN_LOOKS = 0.2  # on Windows, a wait with no end cannot be interrupted


def awaited(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], _SECONDS_BETWEEN_LOOKS)
    return future.result()
