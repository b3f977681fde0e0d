"""Finds the value of any position, looking only at the positions that can matter to it."""

from __future__ import annotations

import numpy as np

from moviesdsl.engine.core.graph import UNBOUNDED, Cell, Routine, Trouble
from moviesdsl.engine.machine.nodes import Ints, Nodes, Troubled, Watch
from moviesdsl.engine.machine.walking import Walker

_WORTH_KEEPING = 64  # nodes that it would take to work a position's bounds out again


class Pruner(Nodes):
    """A value is the first side's lead in score; or else 1 for a win, 0 or -1."""

    def __init__(self, root: Walker, limit: int, signs: list[int], is_for_score: bool) -> None:
        """`signs` says for each seat whether it is on the first side."""
        super().__init__(root, limit)
        self._ints[Cell.SIGNS + 1 : Cell.SIGNS + 1 + len(signs)] = signs
        self._is_for_score, self.bounds = is_for_score, [-UNBOUNDED, UNBOUNDED]
        self.take_up(np.zeros((0, 4), np.int64))

    def value(self, position: Walker, watch: Watch, guess: int = 0) -> int | None:
        """Gives None if it is `stopped_by` a limit. Raises Troubled.

        This is Plaat's MTD(f), and `bounds` has what it has found so far.
        """
        self.bounds = [-UNBOUNDED, UNBOUNDED] if self._is_for_score else [-1, 1]
        stretch = 1
        while self.bounds[0] < self.bounds[1]:
            target = min(max(guess, self.bounds[0] + 1), self.bounds[1])
            self._space.load(position.table)
            nodes, pause = self.nodes, self._next_pause(stretch)
            if not self._space.run(Routine.BOUND, target, pause, self._is_for_score):
                raise Troubled(Trouble.NO_PRUNING)
            is_cut_short, self._ints[Cell.IS_FULL] = self._ints[Cell.IS_FULL], 0
            self._take_stock(watch)
            if not is_cut_short:
                guess = int(self._ints[Cell.FOUND])
                self.bounds[guess < target] = guess
            elif self.stopped_by:
                return None
            elif self.nodes == nodes:  # it spent the whole time getting back to where it was
                stretch *= 2
        return self.bounds[0]

    def _columns(self) -> list[Ints]:
        return [
            *self.marks.T,
            *(self._array(it, self._ints) for it in (self.room.low, self.room.high)),
        ]

    def hard_won(self) -> Ints:
        """Gives a row for each position that was slow to settle: its two marks and its bounds."""
        is_kept = self._array(self.room.rank, self._ints) >= _WORTH_KEEPING
        return np.stack([column[is_kept] for column in self._columns()], axis=1)

    def take_up(self, rows: Ints) -> None:
        """Starts afresh from such rows."""
        self._ints[Cell.NODES], self._ints[Cell.WORK], self.stopped_by = len(rows), 0, None
        for column, own in zip(self._columns(), rows.T, strict=True):
            column[:] = own
        self._array(self.room.details, self._ints)[:] = -1
        self._space.run(Routine.REINDEX)
