"""What solving a game finds: how it ends, and enough to play it perfectly from any position."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.core.graph import Goal

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # spreads small numbers over all 64 bits


@dataclass
class Summary:
    """A value is the first side's: its share of the win, or its score less any other side's."""

    is_for_score: bool
    has_secrets: bool
    has_rewards: bool = False
    deals_when_shown: bool = False
    is_pruned: bool = False  # only the positions that can matter were looked at
    has_chance: bool = False
    has_unshown_dice: bool = False  # the players are taken to see dice that no rule tells them of
    has_loops: bool = False
    positions: int = 0
    bounds: list[float] | None = None  # on the value; None if nothing is known of it
    level: float = 0.0  # the value of play that never ends
    tolerance: float = 0.0  # values that differ by less are the same
    is_exact: bool = False
    is_interrupted: bool = False
    exploitability: float | None = None
    # These are for the play that was found, and are empty if none was.
    win_rates: list[float] = field(default_factory=list)  # by seat
    scores: list[float] = field(default_factory=list)  # by seat, in the games that end
    shared_wins: float = 0.0
    endless: float = 0.0

    @property
    def goal(self) -> Goal:
        return Goal(
            keeps_histories=self.has_secrets,
            deals_when_shown=self.deals_when_shown,
            prunes=self.is_pruned,
            has_rewards=self.has_rewards,
        )


@dataclass
class Solution:
    """Has a row for each position: its value and its rank.

    With secrets, it has one for each answer that a seat can give, by what the seat has seen: how
    often to give it, and what it costs. If it is pruned, `details` has a `Pruner`'s rows.
    """

    summary: Summary
    keys: NDArray[np.uint64] = field(default_factory=lambda: np.zeros(0, np.uint64))  # sorted
    values: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))
    details: NDArray[Any] = field(default_factory=lambda: np.zeros(0))

    @classmethod
    def of(
        cls, summary: Summary, keys: NDArray[np.uint64], values: NDArray[Any], details: NDArray[Any]
    ) -> Solution:
        order = np.argsort(keys)
        return cls(summary, keys[order], values[order], details[order])

    def row(self, first: int, second: int) -> tuple[float, float]:
        """Takes a position's marks, or a history and a way. Raises KeyError."""
        key = keys_of(np.array([first]), np.array([second]))[0]
        at = int(self.keys.searchsorted(key))
        if at == len(self.keys) or self.keys[at] != key:
            raise KeyError(key)
        return float(self.values[at]), float(self.details[at])


def keys_of(first: NDArray[np.int64], second: NDArray[np.int64]) -> NDArray[np.uint64]:
    keys: NDArray[np.uint64] = first.astype(np.uint64) + second.astype(np.uint64) * _GOLDEN
    return keys
