"""Solves a game with no chance by alpha-beta, and values its positions as they come up."""

from __future__ import annotations

from contextlib import suppress
from math import inf

import numpy as np

from moviesdsl.common.kinds import Sides
from moviesdsl.engine.core import graph
from moviesdsl.engine.core.graph import UNBOUNDED
from moviesdsl.engine.core.stepping import OVER
from moviesdsl.engine.machine.nodes import Troubled, Watch
from moviesdsl.engine.machine.pruning import Pruner
from moviesdsl.engine.machine.walking import Walker
from moviesdsl.players.solving.payoffs import Payoffs, signs_of
from moviesdsl.players.solving.solution import Solution, Summary


class Pruned:
    def __init__(self, root: Walker, sides: Sides, summary: Summary, limit: int) -> None:
        self._root, self._sides, self._summary = root, sides, summary
        self.pruner = Pruner(root, limit, signs_of(sides), summary.is_for_score)

    def _as_value(self, worth: int) -> float:
        return float(worth) if self._summary.is_for_score else (worth + 1) / 2

    def solution(self, watch: Watch) -> Solution | None:
        """Gives None if it is stopped by a limit. Raises Troubled."""
        summary = self._summary
        try:
            ending = self._play_out(watch)
        except KeyboardInterrupt:
            summary.is_interrupted, ending = True, None
            summary.bounds = summary.bounds or [
                self._as_value(it) * (inf if abs(it) == UNBOUNDED else 1)
                for it in self.pruner.bounds
            ]
        summary.positions = self.pruner.nodes
        if not ending:
            return Solution(summary) if summary.is_interrupted else None
        payoffs = Payoffs({0: ending.get(graph.RESULT)}, self._sides, summary.is_for_score)
        payoffs.sum_up(summary, np.ones(1))
        summary.level, summary.is_exact = payoffs.level, True
        return Solution(summary, details=self.pruner.hard_won())

    def _play_out(self, watch: Watch) -> Walker | None:
        """Values each first move, and then plays one game perfectly."""
        if (worth := self.pruner.value(self._root, watch)) is None:
            return None
        self._summary.bounds, walker, is_first = [self._as_value(worth)] * 2, self._root, True
        while walker.mover != OVER:
            is_valued, best = is_first and walker.mover > OVER, None
            for way in range(walker.ways):
                after = walker.copy().step(way)
                if (found := self.pruner.value(after, watch, worth)) is None:
                    return None
                best = best or (after if found == worth else None)
                if best and not is_valued:
                    break
            assert best
            walker, is_first = best, is_first and not is_valued
        return walker

    def row(self, position: Walker, solution: Solution) -> tuple[float, float]:
        """Gives a value and a rank, as a solution with all its rows would. Raises KeyError."""
        for _ in range(2):
            if self.pruner.stopped_by or not self.pruner.nodes:
                self.pruner.take_up(solution.details)
            with suppress(Troubled):
                if (worth := self.pruner.value(position, lambda _: None)) is not None:
                    return self._as_value(worth), position.mover != OVER
        raise KeyError
