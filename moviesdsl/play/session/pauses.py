"""Knows which pauses and forced moves people have seen, so that none comes twice."""

from __future__ import annotations

from typing import NamedTuple

# These leave no entry. Each is known by the number of entries before it, and a count.
Moment = tuple[int, int]
BEFORE_ANY_PAUSE: Moment = (-1, 0)


class Pause(NamedTuple):
    """A `wait` in the rules. Any of these people can end it."""

    text: str
    people: list[str]


class Pauses:
    def __init__(self) -> None:
        self.moment = self._passed = self._before = BEFORE_ANY_PAUSE

    @property
    def is_passed(self) -> bool:
        return self.moment <= self._passed

    def reach_next(self, length: int) -> None:
        self._before = before, count = self.moment
        self.moment = length, (count + 1 if before == length else 0)

    def step_back(self) -> None:
        self.moment = self._before

    def go_on(self) -> None:
        self._passed = self.moment

    def forget_passed(self) -> None:
        self._passed = BEFORE_ANY_PAUSE
