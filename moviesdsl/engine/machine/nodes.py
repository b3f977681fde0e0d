"""The positions that have been come upon, in a back end's memory, and the limits on them."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.core.graph import (
    MOST_NODES,
    STACKS,
    Cell,
    Room,
    Trouble,
)
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.walking import Walker

Ints = NDArray[np.int64]
Reals = NDArray[np.float64]
Array = TypeVar("Array", Ints, Reals)
Watch = Callable[[float], None]  # is told what share of the limit has been used
# A limit on positions also limits these, so that large or slow positions count for more.
_BYTES_PER_POSITION, _WORK_PER_POSITION = 130, 850
USUAL_LIMIT = 6_000_000  # which takes under 1 GB and 30 s. With a higher one, work is not limited
_FEWEST_COUNTED = 200_000  # a lower limit leaves those two as they are for this one
_BYTES_OF_A_NODE, _SLOT = 100, 8
_WORK_AT_A_TIME = 200_000  # in Python; a few hundredths of a second
_LEAST_ROOM = 100_000


class Limit(Enum):
    POSITIONS = auto()
    MEMORY = auto()
    WORK = auto()
    TIME = auto()


class Troubled(Exception):
    """The ways on from some position cannot be listed."""

    def __init__(self, code: int) -> None:
        self.question, trouble = divmod(code, len(Trouble))
        self.trouble = Trouble(trouble)


class Nodes:
    def __init__(self, root: Walker, limit: int, is_native: bool = True) -> None:
        """It has room for `limit` nodes, if the machine allows that."""
        self._root, self._asked_for = root, min(limit, MOST_NODES)
        self._make_room(is_native)

    def _make_room(self, is_native: bool) -> None:
        self.limit = self._asked_for
        while True:
            self.room = Room.of(self.limit)
            try:
                self._space = self._root.lister.workspace(self._root.table, self.room, is_native)
                break
            except DoesNotFit:
                is_native = False
            except MemoryError:  # there is a limit on addresses
                if self.limit <= _LEAST_ROOM:
                    raise
                self.limit //= 2
        self._ints: Ints = np.frombuffer(self._space.memory, np.int64)
        self._reals: Reals = np.frombuffer(self._space.memory, np.float64)
        self._scale = max(self.limit, _FEWEST_COUNTED)
        self.stopped_by: Limit | None = None

    @property
    def is_native(self) -> bool:
        return self._space.speed > 1

    def _share_of(self, native_budget: int) -> int:
        return native_budget * self._space.speed // 100

    def _next_pause(self, stretch: int = 1) -> int:
        return int(self._ints[Cell.WORK]) + stretch * _WORK_AT_A_TIME * self._space.speed

    def _take_stock(self, watch: Watch) -> None:
        """Notes any limit that has been reached. Raises Troubled."""
        cells = self._ints
        if cells[Cell.TROUBLE]:
            code, cells[Cell.TROUBLE] = int(cells[Cell.TROUBLE]), 0
            raise Troubled(code)
        slots = cells[Cell.EDGES] + cells[Cell.HIGHEST : Cell.HIGHEST + STACKS].sum()
        size = int(slots) * _SLOT * (1 if self.is_native else 4) + self.nodes * _BYTES_OF_A_NODE
        work = int(cells[Cell.WORK]) if self.limit <= USUAL_LIMIT else 0
        used = {
            Limit.POSITIONS: self.nodes / self.limit,
            Limit.MEMORY: size / (self._scale * _BYTES_PER_POSITION),
            Limit.WORK: work / self._share_of(self._scale * _WORK_PER_POSITION),
        }
        fullest = max(used, key=used.__getitem__)
        if cells[Cell.IS_FULL] or used[fullest] > 1:
            self.stopped_by = fullest if used[fullest] > 1 else Limit.MEMORY
        watch(min(1.0, used[fullest]))

    @property
    def nodes(self) -> int:
        return int(self._ints[Cell.NODES])

    def _array(self, start: int, among: Array) -> Array:
        return among[start : start + self.nodes]

    @property
    def marks(self) -> Ints:
        """Has two columns."""
        return self._ints[self.room.marks : self.room.marks + 2 * self.nodes].reshape(-1, 2)
