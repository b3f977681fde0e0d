"""Measures a review's moments by looking them up, in a game that has been solved."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from moviesdsl.common.kinds import Sides
from moviesdsl.engine.machine.state import Table
from moviesdsl.experiments.review.measuring import Claim, Finding, spread
from moviesdsl.experiments.review.moments import Fork
from moviesdsl.experiments.review.results import Measured
from moviesdsl.players.best import perfect_at

if TYPE_CHECKING:
    from moviesdsl.players.solving.perfect import Perfect

_WORTH_TELLING = 0.005  # of the win: any less would be told as 0 points


def exact_measurer(table: Table, sides: Sides) -> ExactMeasurer | None:
    """There is one only if each position's chances are known, whoever is looking."""
    perfect = perfect_at(table) if not sides.house else None
    if not perfect or perfect.summary.has_secrets or perfect.summary.is_for_score:
        return None
    return ExactMeasurer(perfect, sides)


class ExactMeasurer:
    """Does what a `Measurer` does, and needs no allowance."""

    def __init__(self, perfect: Perfect, sides: Sides) -> None:
        self.perfect, self._sides = perfect, sides

    def _shares(self, fork: Fork) -> list[float] | None:
        standpoint, answer = fork
        events = standpoint.turn.all_events(standpoint.events) + ([answer] if answer else [])
        if (value := self.perfect.value_after(events, looks=not answer)) is None:
            return None
        return [round(value if side == 1 else 1 - value, 12) for side in self._sides.of_seats]

    def chances(self, forks: list[Fork], allowance: float) -> list[list[Measured] | None]:
        found = map(self._shares, forks)
        return [(shares and [Measured(it, None, 0) for it in shares]) or None for shares in found]

    def _finding(self, claim: Claim) -> Finding | None:
        before, after = (self._shares(claim.moment.forks[it]) for it in (0, claim.fork))
        if not (before and after):
            return None
        change = after[claim.seat] - before[claim.seat]
        is_clear = change * claim.sign >= _WORTH_TELLING
        return Finding(claim, Measured(change, None, 0), before, after) if is_clear else None

    def confirmed(self, claims: list[Claim], allowance: float) -> list[Finding]:
        found = filter(None, map(self._finding, claims))
        return sorted(found, key=lambda finding: -abs(finding.change.mean))

    def shortlist(
        self, claims: list[Claim], allowance: float, keep: int, rivals: Callable[[Claim], Hashable]
    ) -> list[Claim]:
        sets: dict[Hashable, list[Claim]] = {}
        for finding in self.confirmed(claims, allowance):
            sets.setdefault(rivals(finding.claim), []).append(finding.claim)
        return [claim for each in sets.values() for claim in spread(each, keep, keep)]
