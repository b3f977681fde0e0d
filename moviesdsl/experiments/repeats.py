"""Runs in which the same few games come round again and again, and what they cannot show."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from moviesdsl.common.diagnostics import plural
from moviesdsl.common.json_form import walk
from moviesdsl.common.statistics import Estimate

MOST_COUNTED = 10_000  # different games, so that memory does not grow with a run
_FEW = 100  # with fewer different games than this, a reader is told
_COPIES = 5  # of each game on average, or else it is only a short run


@dataclass
class Repeated:
    """The fields of a result that `Repeats.qualify` fills in."""

    distinct_games: int = field(init=False)
    replayed: bool = field(init=False)
    repeats: str | None = field(init=False)  # a sentence, if they were few


class Repeats(NamedTuple):
    games: int
    distinct: int
    seats: int
    has_questions: bool  # the rules ask someone to choose
    has_strategy: bool  # and some seat does more than guess
    seatings: int = 1  # that the games were shared among, each of which has games of its own

    @property
    def are_few(self) -> bool:
        """Whether the games are mostly copies of a few."""
        if 0 < self.distinct <= self.seatings < self.games:
            return True
        return 0 < self.distinct < _FEW and self.games >= _COPIES * self.distinct

    @property
    def are_replays(self) -> bool:
        """Whether they are one game over again, or a strategy's one game for each who may start.

        A coin has only two games too. But no strategy steers it, so each throw is a fair sample.
        """
        most = self.seats if self.has_strategy else 1
        return self.are_few and self.distinct <= most * self.seatings

    def qualify(self, result: Repeated) -> None:
        """Adds the count to these games' result, and drops the intervals that copies made."""
        result.distinct_games, result.replayed = self.distinct, self.are_replays
        result.repeats = self._sentence() if self.are_few else None
        if self.are_replays:
            drop_intervals(result)
        elif self.are_few and self.has_strategy:
            for each in filter(_is_constant, _estimates(result)):
                each.interval = None

    def _sentence(self) -> str:
        count = f"There were only {plural(self.distinct, 'different game')} in the {self.games:,}"
        if self.distinct == 1:
            count = f"All {self.games:,} games were the same game, move for move"
        how = "Chance picked among them, so the figures say how often each comes up"
        sentence = f"{count}. {how}."
        if self.are_replays:
            sentence = f"{count}, so the figures have no intervals."
        if self.has_strategy or (self.are_replays and self.has_questions):
            sentence += " They show only what these players did, and other play may end otherwise."
        if self.are_replays and self.has_questions and self.seats <= 2:
            sentence += " If the game is small, `movies solve` finds perfect play."
        return sentence


def drop_intervals(results: object) -> None:
    for each in _estimates(results):
        each.interval = None


def _estimates(results: object) -> Iterator[Estimate]:
    return (each for each in walk(results) if isinstance(each, Estimate))


def _is_constant(estimate: Estimate) -> bool:
    """Whether it was the same in every game, so that chance had no part in it."""
    low, high = estimate.bounds
    return low == high or (estimate.mean in (0, 1) and estimate.mean in (low, high))
