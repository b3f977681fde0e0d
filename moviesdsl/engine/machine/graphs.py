"""All the positions that can follow from one, as arrays."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from moviesdsl.engine.core.graph import (
    CHOSEN,
    MOST_NODES,
    MOST_WAYS,
    MOVERS,
    REWARD_UNIT,
    STACKS,
    UNEXPLORED,
    Cell,
    Room,
    Routine,
    Trouble,
)
from moviesdsl.engine.core.stepping import OVER
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.walking import Walker

Ints = NDArray[np.int64]
Reals = NDArray[np.float64]
Array = TypeVar("Array", Ints, Reals)
Watch = Callable[[float], None]  # is told what share of the limit has been used
# A limit on positions also limits these, so that large or slow positions count for more.
_BYTES_PER_POSITION, _WORK_PER_POSITION = 130, 1_500
_FEWEST_COUNTED = 200_000  # a lower limit leaves those two as they are for this one
_BYTES_OF_A_NODE, _SLOT = 100, 8
_WORK_AT_A_TIME = 200_000  # in Python; a few hundredths of a second
_BACKUPS_PER_POSITION = 1_500  # the most edges to look at, in going round loops
_NODES_AT_A_TIME = 100_000
_LEAST_ROOM = 100_000


class Limit(Enum):
    POSITIONS = auto()
    MEMORY = auto()
    WORK = auto()


class Troubled(Exception):
    """The ways on from some position cannot be listed."""

    def __init__(self, code: int) -> None:
        self.question, trouble = divmod(code, len(Trouble))
        self.trouble = Trouble(trouble)


class Graph:
    def __init__(self, root: Walker, limit: int, is_native: bool = True) -> None:
        """Node 0 is the root. It has room for `limit` nodes, if the machine allows that."""
        self._root, self._asked_for = root, min(limit, MOST_NODES)
        self._begin(is_native)

    def _begin(self, is_native: bool) -> None:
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
        if not self._space.run(Routine.BEGIN):
            self._begin(is_native=False)

    @property
    def is_native(self) -> bool:
        return self._space.speed > 1

    def _share_of(self, native_budget: int) -> int:
        return native_budget * self._space.speed // 100

    # ---- Listing

    def explore(self, watch: Watch, least_mass: float | None = None) -> None:
        """Goes on until nothing is waiting, or it is `stopped_by` a limit.

        Raises Mistake or Troubled. Given `least_mass`, it leaves any node that is less likely than
        that for a later call. It then goes a level at a time, so as to know how likely each is
        before it comes to it, and that takes more memory.
        """
        while not self._explore(watch, least_mass):
            self._blame_a_rule()
            self._begin(is_native=False)

    def _explore(self, watch: Watch, least_mass: float | None) -> bool:
        cells, tops = self._ints, self._ints[Cell.TOPS : Cell.TOPS + STACKS]
        self._reals[Cell.LEAST_MASS] = least_mass or 0.0
        source = int(tops.argmax())
        sink, later = source if least_mass is None else (source + 1) % STACKS, (source + 2) % STACKS
        while (tops[source] or tops[sink]) and not self.stopped_by:
            source, sink = (source, sink) if tops[source] else (sink, source)
            allowance = int(cells[Cell.WORK]) + _WORK_AT_A_TIME * self._space.speed
            if not self._space.run(Routine.EXPLORE, source, sink, later, allowance):
                return False
            if cells[Cell.TROUBLE]:
                raise Troubled(int(cells[Cell.TROUBLE]))
            used = self._used()
            fullest = max(used, key=used.__getitem__)
            if cells[Cell.IS_FULL] or used[fullest] > 1:
                self.stopped_by = fullest if used[fullest] > 1 else Limit.MEMORY
            watch(min(1.0, used[fullest]))
        return True

    def _used(self) -> dict[Limit, float]:
        cells = self._ints
        slots = cells[Cell.EDGES] + cells[Cell.HIGHEST : Cell.HIGHEST + STACKS].sum()
        size = int(slots) * _SLOT * (1 if self.is_native else 4) + self.nodes * _BYTES_OF_A_NODE
        return {
            Limit.POSITIONS: self.nodes / self.limit,
            Limit.MEMORY: size / (self._scale * _BYTES_PER_POSITION),
            Limit.WORK: int(cells[Cell.WORK]) / self._share_of(self._scale * _WORK_PER_POSITION),
        }

    def _blame_a_rule(self) -> None:
        """Goes in Python to where the native engine trapped. Raises Mistake if a rule fails."""
        targets, firsts = self.targets, self.firsts
        entry = np.zeros(self.nodes, np.int64)
        entry[targets[::-1]] = np.arange(len(targets))[::-1]
        explored = np.flatnonzero(self.counts)
        explored = explored[np.argsort(firsts[explored])]
        starts, node, ways = firsts[explored], int(self._ints[Cell.NODE]), [self._ints[Cell.WAY]]
        while node:
            edge = entry[node]
            node = int(explored[np.searchsorted(starts, edge, "right") - 1])
            ways.append(edge - firsts[node])
        python = self._root.lister.workspace(self._root.table, Room.of(1), False)
        for way in reversed(ways):
            python.run(Routine.GO, int(way))

    # ---- The arrays

    @property
    def nodes(self) -> int:
        return int(self._ints[Cell.NODES])

    def _array(self, start: int, among: Array) -> Array:
        return among[start : start + self.nodes]

    @property
    def movers(self) -> Ints:
        return self._array(self.room.heads, self._ints) % MOVERS + UNEXPLORED

    @property
    def counts(self) -> Ints:
        return self._array(self.room.heads, self._ints) // MOVERS % MOST_WAYS

    @property
    def firsts(self) -> Ints:
        return self._array(self.room.heads, self._ints) // (MOVERS * MOST_WAYS)

    @property
    def _edges(self) -> Ints:
        return self._ints[self.room.edges : self.room.edges + self._ints[Cell.EDGES]]

    @property
    def targets(self) -> Ints:
        return self._edges % CHOSEN

    @property
    def largest_reward(self) -> int:
        least, most = self._edges.min(initial=0), self._edges.max(initial=0)
        return int(max(-(least // REWARD_UNIT), most // REWARD_UNIT))

    @property
    def histories(self) -> Ints:
        return self._array(self.room.details, self._ints)

    @property
    def marks(self) -> Ints:
        """Has two columns."""
        return self._ints[self.room.marks : self.room.marks + 2 * self.nodes].reshape(-1, 2)

    @property
    def low(self) -> Reals:
        return self._array(self.room.low, self._reals)

    @property
    def high(self) -> Reals:
        return self._array(self.room.high, self._reals)

    @property
    def mass(self) -> Reals:
        return self._array(self.room.mass, self._reals)

    @property
    def ranks(self) -> Ints:
        return self._array(self.room.rank, self._ints)

    @property
    def order(self) -> Ints:
        """Those that `find_loops` reached. Each comes after all that it leads to, but for loops."""
        return self._ints[self.room.order : self.room.order + self._ints[Cell.ORDERED]]

    def results(self) -> dict[int, list[int]]:
        """Gives that of each node at which play is over."""
        endings, start = np.flatnonzero(self.movers == OVER), self.room.results
        kept = self._ints[start : start + self._ints[Cell.RESULTS]].tolist()
        places = zip(endings.tolist(), self.histories[endings].tolist(), strict=True)
        return {node: kept[at + 1 : at + 1 + kept[at]] for node, at in places}

    # ---- Working on them

    @property
    def _allowance(self) -> int:
        return self._share_of(self._scale * _BACKUPS_PER_POSITION)

    def _work(self, routine: Routine, *arguments: int) -> None:
        is_done = self._space.run(routine, *arguments)
        assert is_done, f"{routine.name} trapped."

    def find_loops(self) -> int:
        """Puts in order the nodes that chosen edges reach, and counts the loops among them."""
        self._work(Routine.COMPONENTS)
        return int(self._ints[Cell.LOOPS])

    def narrow(
        self, signs: list[int], level: float, tolerance: float, effort: float, watch: Watch
    ) -> None:
        """Brings `low` and `high` together. `level` is the value of play that never ends.

        `signs` says for each seat whether it wants a high value or a low one.
        """
        self._ints[Cell.SIGNS + 1 : Cell.SIGNS + 1 + len(signs)] = signs
        self._reals[Cell.LEVEL], self._reals[Cell.TOLERANCE] = level, tolerance
        self._ints[Cell.DONE] = self._ints[Cell.WORK] = 0
        allowance, nodes = int(effort * self._allowance), len(self.order)
        while (done := int(self._ints[Cell.DONE])) < nodes:
            watch(done / nodes)
            self._work(Routine.VALUES, min(nodes, done + _NODES_AT_A_TIME), allowance)

    def choose(self) -> None:
        """Leaves only the best edges chosen, by `low`, and fills in `ranks`."""
        self._work(Routine.CHOOSE)

    def flow(self, shares_choices: bool = True) -> float:
        """Fills in `mass`, and gives the chance that play never ends. It follows `find_loops`."""
        spent = int(self._ints[Cell.WORK])
        self._work(Routine.FLOW, shares_choices, spent + self._allowance)
        self._ints[Cell.WORK] = spent  # more may yet be listed
        return float(self._reals[Cell.ENDLESS])
