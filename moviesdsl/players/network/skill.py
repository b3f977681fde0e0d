"""What training has found for one game at one table."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from moviesdsl.engine.machine.thinking import Weights


class Style(StrEnum):
    STRATEGY = "strategy"  # the ruleset's strongest, wherever it has a line
    SEARCH = "search"
    NETWORK = "network"


class Course(NamedTuple):
    """How much training is wanted."""

    games: int | None = None  # or else it goes by the clock
    share: float = 1.0  # of the usual time, where several variants have to share that
    is_second: bool = False  # a shorter one from another seed, that owes nothing to the first


@dataclass
class Tally:
    """Of self-play."""

    games: int = 0  # begun
    played_out: int = 0
    ended: int = 0  # by the rules
    decided: int = 0  # with a result that differs from the first one
    sights: int = 0
    before_chance: int = 0  # those of them that were at a throw


@dataclass
class Skill:
    weights: Weights
    inputs: list[str]  # the name of each of the places that it uses
    tally: Tally = field(default_factory=Tally)
    done: float = 0.0  # the share of its training, which is less than 1 if it was stopped
    has_hidden: bool = True
    style: Style = Style.SEARCH
    share: float = 1.0  # that of its `Course`

    def among(self, inputs: list[str]) -> Weights:
        """Finds its inputs among a game's, by their names, or else has -1. Some names repeat."""
        places: list[int] = []
        for name, place in zip(self.inputs, self.weights.places, strict=True):
            alike = (n for n, it in enumerate(inputs) if it == name and n not in places)
            places.append(min(alike, key=lambda it: abs(it - place), default=-1))
        return self.weights._replace(places=places)
