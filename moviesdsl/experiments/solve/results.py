"""What solving found. The fields are the keys that `--json` prints."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from moviesdsl.common.kinds import Sides
from moviesdsl.engine.loader import Rules
from moviesdsl.players.solving.solution import Summary


@dataclass
class SeatValue:
    name: str
    win_rate: float | None  # its share of the win
    score: float | None  # on average, in the games that end


@dataclass
class FirstMove:
    answer: str
    share: float  # how often `best` gives it
    cost: float  # in what the seats play for
    value: float | None  # to its seat; None if the game has secrets


@dataclass
class Step:
    prompt: str
    answer: str


@dataclass
class Opening:
    """One way in which the first decision can come."""

    seat: str
    after: list[str]  # what that seat has been told, and the secrets that it has seen
    prompt: str
    moves: list[FirstMove]  # the best first
    then: list[
        Step
    ]  # the seat's best answers after the first of those, until anything else happens


@dataclass
class Solved:
    JSON_KEYS: ClassVar = {"aim": "for"}
    rules: str
    title: str
    variants: list[str]
    aim: str  # win or score
    exact: bool
    positions: int
    exploitability: float | None
    seats: list[SeatValue]
    bounds: list[float | None] | None  # on what the first side plays for
    shared_wins: float | None
    endless: float | None
    interrupted: bool
    openings: list[Opening]
    more_openings: bool
    summary: Summary = field(repr=False)
    sides: Sides = field(repr=False)
    loaded: Rules = field(repr=False)
    play_command: str = field(repr=False)


@dataclass
class Change:
    rules: str
    seats: list[SeatValue]  # each figure less that under the first rules


@dataclass
class SolvedSeveral:
    exact: bool
    runs: list[Solved]
    changes: list[Change]
