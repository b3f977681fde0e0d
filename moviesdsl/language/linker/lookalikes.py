"""Finds a name that is nearly the same as another, in a time that does not grow with the rules."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable

from moviesdsl.common.diagnostics import closest

_NEARLY_THE_SAME = 0.88
_NEIGHBOURS = 40


class Lookalikes:
    """A slip leaves a name's start or its end alone, so it sorts nearby from one end."""

    def __init__(self, names: Iterable[str]) -> None:
        self._forwards = sorted(names, key=str.lower)
        self._backwards = sorted(self._forwards, key=_from_the_end)

    def of(self, name: str) -> str | None:
        near = []
        for names, key in ((self._forwards, str.lower), (self._backwards, _from_the_end)):
            place = bisect(names, key(name), key=key)
            near += names[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
        return closest(name, near, _NEARLY_THE_SAME)


def _from_the_end(name: str) -> str:
    return name.lower()[::-1]
