"""What training has found for one game at one table."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from moviesdsl.engine.machine.thinking import Weights


class Style(StrEnum):
    STRATEGY = "strategy"  # the ruleset's strongest
    SEARCH = "search"
    NETWORK = "network"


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
