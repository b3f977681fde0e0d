"""The measures of a game's shape. One that is added here reaches every report, and the JSON."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from moviesdsl.common.statistics import Counted, Sums
from moviesdsl.engine.core.module import WHOLE_GAME
from moviesdsl.engine.machine.outcomes import Outcomes
from moviesdsl.experiments.digits import RATE


@dataclass
class Shape:
    """Has a field for each of `MEASURES`."""

    comebacks: Counted
    decided: Counted
    lead_changes: Counted
    first_out: Counted


@dataclass
class RunShape(Shape):
    no_leader: str | None  # why there is none


class Measure(NamedTuple):
    key: str
    title: str
    meaning: str
    column: Callable[[Outcomes], list[int]]  # its value in each game, or NOT_SHOWN
    change: str  # a clause for the sentence of a comparison, with what it is `now` and `was`
    kind: str = "number"  # how it is printed
    unit: int = 1  # what stands for 1
    needs_leader: bool = True

    @property
    def is_rate(self) -> bool:
        """Whether each game gives a yes or a no."""
        return self.kind == RATE and self.unit == 1

    def found_in(self, shape: Shape) -> Counted:
        found: Counted = getattr(shape, self.key)
        return found

    def estimated(self, sums: Sums) -> Counted:
        interval = sums.wilson() if self.is_rate else sums.interval()
        if interval:  # few games would take Student's past what can be
            interval = [max(0.0, interval[0]), min(1.0 if self.kind == RATE else inf, interval[1])]
        return Counted(sums.mean, interval, sums.count)


# The engine follows these four in mid-game: see `engine/lower/shape.py`.
MEASURES = (
    Measure(
        "comebacks",
        "Comebacks",
        "Games in which the leader at halfway does not win.",
        lambda games: games.shape[0],
        "whoever leads at halfway loses {now} games in 100 instead of {was}",
        kind=RATE,
    ),
    Measure(
        "decided",
        "Decided",
        "How far through a game the winner takes the lead for good.",
        lambda games: games.shape[1],
        "the winner is ahead for good {now}% of the way through instead of {was}%",
        RATE,
        WHOLE_GAME,
    ),
    Measure(
        "lead_changes",
        "Lead changes",
        "How often the lead changes hands in a game.",
        lambda games: games.shape[2],
        "the lead changes about {now} times a game instead of {was}",
    ),
    Measure(
        "first_out",
        "First out",
        "How far through a game the first player is knocked out.",
        lambda games: games.shape[3],
        "the first player is knocked out {now}% of the way through instead of {was}%",
        RATE,
        WHOLE_GAME,
        needs_leader=False,
    ),
)
