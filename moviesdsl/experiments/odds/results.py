"""What `odds` found. The fields are the keys that `--json` prints."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from struct import pack
from typing import NamedTuple

from moviesdsl.common.kinds import Kind
from moviesdsl.engine.loader import Rules
from moviesdsl.players.seats import Seat

Value = bool | int | Fraction | str | None  # None for a game that never ends
_PARTS_OF_A_WHOLE = 10_000  # in a percentage


def value_of(numbers: Sequence[int], kind: Kind) -> Value:
    """Reads what `lower/stepping/results.py` writes."""
    if not numbers:
        return None
    top, over, *text = numbers
    if not over:
        return pack(f"<{len(text) - 2}q", *text[2:]).decode("utf-8", "replace")[: text[0]]
    if kind.family == "yes or no":
        return bool(top)
    number = Fraction(top, over * (_PARTS_OF_A_WHOLE if kind.family == "percentage" else 1))
    return int(number) if number.denominator == 1 else number


class Counted(NamedTuple):
    """Chances that have been worked out."""

    chances: dict[Value, Fraction | float]
    positions: int
    left_out: float  # the chance of the positions that were too unlikely to go on from


class Sampled(NamedTuple):
    counts: dict[Value, int]
    failures: int = 0  # games in which a rule failed
    # If samples share their guesses at the secrets: the counts for each set of guesses.
    groups: Sequence[dict[Value, int]] = ()


@dataclass
class Outcome:
    value: bool | float | str | None
    chance: float


@dataclass(kw_only=True)
class Odds:
    title: str
    variants: list[str]
    expression: str
    exact: bool
    chance: float | None = None  # of a condition
    fraction: list[int] | None = None  # the same, or the mean, where it is a simple one
    mean: float | None = None  # of a number, in the games that end
    interval: list[float] | None = None
    outcomes: list[Outcome]
    seats: list[Seat]
    turns: int | None  # played on; None for all that there are
    from_turn: int | None = None  # of a log
    seen_by: str | None = None
    positions: int | None = None
    left_out: float = 0.0  # the chance of all the ways that were too unlikely to count
    samples: int | None = None
    seed: int | None = None
    why_sampled: str | None = None
    cautions: list[str]
    kind: Kind = field(repr=False)
    rules: Rules = field(repr=False)
