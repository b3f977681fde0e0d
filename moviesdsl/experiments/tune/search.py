"""Chooses which values to try. It plays no games, and assumes nothing of the curve's direction."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from math import asinh, ceil, floor, sinh
from typing import NamedTuple

SCANNED = 8  # values spread over the whole range
REFINED = 12  # more, where they promise most
_DIPS = 8  # of those, while nothing has passed the aim
CHECKED = 3  # on fresh seeds
_BULLSEYE = 0.2  # the share of the margin within which a less round value is not worth having
_ROUND_DIGITS = 2
_STEPS: list[int] = [lead * 10**power for power in range(18, -1, -1) for lead in (5, 1)]


class Reading(NamedTuple):
    """The figure at one value, less the target."""

    miss: float
    low: float  # this and the next are its interval
    high: float

    def is_within(self, margin: float) -> bool:
        return abs(self.miss) <= margin or self.low <= 0 <= self.high

    def may_be_within(self, margin: float) -> bool:
        return self.low <= margin and self.high >= -margin


Measure = Callable[[int], Reading | None]  # None where the games do not show the figure


def roundest(low: float, high: float, near: float) -> int | None:
    """The whole number between these that a person would most readily say."""
    for step in _STEPS:
        first, last = ceil(low / step), floor(high / step)
        if first <= last:
            return step * min(max(round(near / step), first), last)
    return None


def _digits(value: int) -> float:
    """How many matter. A last 5 counts as a half."""
    digits = str(abs(value)).rstrip("0")
    return len(digits) - digits.endswith("5") / 2


class Search:
    def __init__(self, low: int, high: int, margin: float) -> None:
        self.low, self.high, self.margin = low, high, margin
        self.readings: dict[int, Reading | None] = {}
        self.checked: list[int] = []
        self._refined = 0
        self._last_gap = (0, 0)  # that the aim was last looked for in

    def run(self, measure: Measure, check: Measure) -> int | None:
        """The value that met the aim when checked, if one did."""
        for value in self._spread():
            self.readings[value] = measure(value)
        while len(self.checked) < CHECKED:
            while self._refined < REFINED and (next_value := self._next()) is not None:
                self._refined += 1
                self.readings[next_value] = measure(next_value)
            best = self.best()
            if best is None or best in self.checked:
                break
            if self.checked and not self._known[best].is_within(self.margin):
                break
            # The best of many is flattered by luck, so what it did on the first seeds is dropped.
            self.readings[best] = reading = check(best)
            self.checked.append(best)
            if reading and reading.is_within(self.margin):
                return best
        return None

    def settle(self, check: Measure) -> int | None:
        """Gives the nearest unsettled value one more check. The value, if it then meets the aim."""
        if (value := self.unsettled()) is None:
            return None
        self.readings[value] = reading = check(value)
        return value if reading and reading.is_within(self.margin) else None

    def unsettled(self) -> int | None:
        """The nearest of those that the games leave room to be near enough."""
        known = self._known
        left = [value for value, each in known.items() if each.may_be_within(self.margin)]
        return min(left, key=lambda value: (abs(known[value].miss), _digits(value)), default=None)

    @property
    def _known(self) -> dict[int, Reading]:
        return {value: each for value, each in sorted(self.readings.items()) if each}

    def best(self) -> int | None:
        """The roundest of those that cannot be told from the aim, or else the nearest."""
        known = self._known
        if hits := self._hits():
            return min(hits, key=lambda value: (_digits(value), abs(known[value].miss)))
        return min(known, key=lambda value: (abs(known[value].miss), _digits(value)), default=None)

    def crossings(self) -> list[tuple[int, int]]:
        """Neighbouring values on either side of the aim."""
        known = self._known
        return [
            (left, right)
            for left, right in pairwise(sorted(self.readings))
            if left in known and right in known and known[left].miss * known[right].miss < 0
        ]

    def _hits(self) -> list[int]:
        """A round value gets the benefit of the doubt, until one has failed its check."""
        near = self.margin * _BULLSEYE
        if self.checked and near:
            return [value for value, each in self._known.items() if abs(each.miss) <= near]
        return [value for value, each in self._known.items() if each.is_within(near)]

    def _spread(self) -> list[int]:
        """Closer together near 0, since going from 10 to 20 often does what 100 to 200 does."""
        if self.high - self.low < SCANNED:
            return list(range(self.low, self.high + 1))
        scale = max(abs(self.low), abs(self.high)) / 16
        start, end = asinh(self.low / scale), asinh(self.high / scale)

        def at(place: float) -> float:
            return scale * sinh(start + (end - start) * place / (SCANNED - 1))

        inner = (roundest(at(n - 0.4), at(n + 0.4), at(n)) for n in range(1, SCANNED - 1))
        return sorted({self.low, self.high, *(value for value in inner if value is not None)})

    def _next(self) -> int | None:
        if self._hits():
            return None
        known = self._known
        if crossings := [(a, b) for a, b in self.crossings() if b - a > 1]:
            # The gentlest, since a cliff grows steeper as it is closed in on, and has no answer.
            left, right = min(crossings, key=lambda gap: self._slope(*gap))
            share = known[left].miss / (known[left].miss - known[right].miss)
            (start, end), self._last_gap = self._last_gap, (left, right)
            if start <= left < right <= end and 2 * (right - left) > end - start:
                # A straight line was a poor guide, so halve the gap, by ratio if it is vast.
                share = (sinh((asinh(left) + asinh(right)) / 2) - left) / (right - left)
            value = _inside(left, right, share)
            # Where an end cannot be told from the aim, a finer value could beat it only by luck.
            is_lost_in_noise = known[left].is_within(0) or known[right].is_within(0)
            return None if is_lost_in_noise and _digits(value) > _ROUND_DIGITS else value
        return self._dip() if self._refined < _DIPS else None

    def _dip(self) -> int | None:
        """Where the figure might turn towards the aim, unseen between two values."""
        known = self._known
        gaps = list(pairwise(sorted(self.readings)))
        slopes = [self._slope(*gap) for gap in gaps]
        hopes = []
        for place, (left, right) in enumerate(gaps):
            misses = [abs(known[end].miss) for end in (left, right) if end in known]
            if misses and right - left > 1:
                # It may be as steep there as anywhere next to it.
                slope = max(slopes[max(0, place - 1) : place + 2])
                hopes.append((min(misses) - slope * (right - left) / 2, left, right))
        if not hopes:
            return None
        hope, left, right = min(hopes)
        nearest = min(known.values(), key=lambda each: abs(each.miss))
        too_little = max(self.margin * _BULLSEYE, (nearest.high - nearest.low) / 2)
        return _inside(left, right, 0.5) if hope < abs(nearest.miss) - too_little else None

    def _slope(self, left: int, right: int) -> float:
        one, other = self.readings[left], self.readings[right]
        return abs(one.miss - other.miss) / (right - left) if one and other else 0


def _inside(left: int, right: int, share: float) -> int:
    """A round value about that share of the way along."""
    guess, slack = left + (right - left) * share, (right - left) / 4
    value = roundest(max(left + 1, guess - slack), min(right - 1, guess + slack), guess)
    return min(max(round(guess), left + 1), right - 1) if value is None else value
