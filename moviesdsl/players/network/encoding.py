"""Turns observations into a network's inputs, by a thermometer for each number that varies.

A column rises from 0 to 1 as its number goes from one knot to the next.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.machine.thinking import Floats

_MOST_KNOTS, _MOST_COLUMNS = 17, 768
_RAREST = 3  # times that a number must be seen to differ, or else nothing can be learned of it


class Sights(NamedTuple):
    """Observations. Each entry adds a number to a place of one of them."""

    size: int
    owners: NDArray[np.int64]
    places: NDArray[np.int64]
    numbers: NDArray[np.int64]

    def table(self, places: Sequence[int], of: int) -> Floats:
        """Has a row for each, and a column for each of these places, out of so many."""
        width, columns = len(places) + 1, np.full(of, len(places))
        columns[[*places]] = np.arange(len(places))
        cells = self.owners * width + columns[self.places]
        sums = np.bincount(cells, self.numbers, self.size * width)
        return sums.reshape(self.size, width)[:, :-1].astype(np.float32)


class Encoding:
    def __init__(self, places: list[int], knots: list[Floats]) -> None:
        self.places, self.knots = places, knots
        self._sources = np.repeat(np.arange(len(places)), [len(it) - 1 for it in knots]).astype(int)
        self._lows = np.concatenate([np.zeros(0, np.float32), *(it[:-1] for it in knots)])
        self._slopes = 1 / np.concatenate([np.zeros(0, np.float32), *map(np.diff, knots)])
        self.width = len(self._sources)

    @classmethod
    def fitted(cls, sights: Sights, of: int) -> Encoding:
        """Leaves out any number that hardly varies, or that only ever copies another."""
        met = np.flatnonzero(np.bincount(sights.places, minlength=of) >= _RAREST).tolist()
        distinct = dict[bytes, tuple[int, int, Floats]]()
        for place, numbers in zip(met, sights.table(met, of).T, strict=True):
            varies = sights.size - int(np.unique(numbers, return_counts=True)[1].max())
            if varies >= _RAREST:
                distinct.setdefault(numbers.tobytes(), (varies, place, numbers))
        ranked, most = sorted(distinct.values(), key=lambda it: -it[0]), _MOST_KNOTS
        while True:
            knots = {place: _knots(numbers, most) for _, place, numbers in ranked}
            widths = np.cumsum([len(it) - 1 for it in knots.values()])
            if most <= 5 or not (widths > _MOST_COLUMNS).any():
                kept = sorted([*knots][: int((widths <= _MOST_COLUMNS).sum())])
                return cls(kept, [knots[place] for place in kept])
            most = most // 2 + 1

    def columns(self, table: Floats) -> Floats:
        """`table` has a column for each of its places."""
        found: Floats = table.take(self._sources, axis=1)
        found -= self._lows
        found *= self._slopes
        return found.clip(0, 1, out=found)

    def by_place(self, weights: Floats) -> list[Floats]:
        """Takes a row for each column. Gives, for each place, what each of its knots adds."""
        ends, zeros = np.cumsum([len(it) - 1 for it in self.knots]), np.zeros_like(weights[:1])
        parts = np.split(weights, ends[:-1]) if self.knots else []
        return [np.concatenate([zeros, it]).cumsum(axis=0) for it in parts]


def _knots(numbers: Floats, most: int) -> Floats:
    if len(values := np.unique(numbers)) <= most:
        return values
    # The commonest, which is often 0, would otherwise take most of them.
    others = numbers[numbers != np.median(numbers)]
    spread = np.quantile(others, np.linspace(0, 1, most - 1), method="nearest")
    return np.unique(np.append(spread, np.median(numbers))).astype(np.float32)


def interpolated(knots: Floats, rows: Floats, numbers: Floats) -> Floats:
    """Gives what is added at each of these numbers."""
    at = np.interp(numbers, knots, np.arange(len(knots)))
    below = np.minimum(at.astype(int), len(knots) - 2)
    share = (at - below)[:, None].astype(np.float32)
    found: Floats = rows[below] * (1 - share) + rows[below + 1] * share
    return found
