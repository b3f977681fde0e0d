"""The measures of a game's shape. One that is added here reaches every report, and the JSON."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from moviesdsl.common.statistics import Counted, Sums
from moviesdsl.engine.core.module import WHOLE_GAME
from moviesdsl.engine.machine.outcomes import Outcomes
from moviesdsl.experiments.digits import RATE, rough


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
    change: str  # a clause for the sentence of a comparison
    ways: tuple[str, str] = ("more", "fewer")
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

    def change_in_words(self, gain: float) -> str:
        size = rough(abs(gain) * (100 if self.kind == RATE else 1))
        way = self.ways[0] if gain > 0 else self.ways[1]
        return self.change.format(size=size, way=way, s="" if size == "1" else "s")


# The engine follows these four in mid-game: see `engine/lower/shape.py`.
MEASURES = (
    Measure(
        "comebacks",
        "Comebacks",
        "Games in which the leader at halfway does not win.",
        lambda games: games.shape[0],
        "the leader at halfway loses {size} {way} games in 100",
        kind=RATE,
    ),
    Measure(
        "decided",
        "Decided",
        "How far through a game the winner takes the lead for good.",
        lambda games: games.shape[1],
        "the winner leads for good {size}% of a game {way}",
        ("later", "sooner"),
        RATE,
        WHOLE_GAME,
    ),
    Measure(
        "lead_changes",
        "Lead changes",
        "How often the lead changes hands in a game.",
        lambda games: games.shape[2],
        "a game has {size} {way} lead change{s}",
    ),
    Measure(
        "first_out",
        "First out",
        "How far through a game the first player is knocked out.",
        lambda games: games.shape[3],
        "the first player is out {size}% of a game {way}",
        ("later", "sooner"),
        RATE,
        WHOLE_GAME,
        needs_leader=False,
    ),
)
