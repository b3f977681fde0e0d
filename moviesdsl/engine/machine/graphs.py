"""All the positions that can follow from one, as arrays."""

from __future__ import annotations

from math import inf

import numpy as np

from moviesdsl.engine.core.graph import (
    CHOSEN,
    MOST_WAYS,
    MOVERS,
    REWARD_UNIT,
    STACKS,
    UNEXPLORED,
    Cell,
    Room,
    Routine,
)
from moviesdsl.engine.core.stepping import OVER
from moviesdsl.engine.machine.nodes import Ints, Nodes, Reals, Watch

_BACKUPS_PER_POSITION = 1_000  # the most edges to look at, in going round loops
_NODES_AT_A_TIME = 100_000


class Graph(Nodes):
    """Node 0 is the root."""

    def _make_room(self, is_native: bool) -> None:
        super()._make_room(is_native)
        if not self._space.run(Routine.BEGIN):
            self._make_room(is_native=False)

    # ---- Listing

    def explore(self, watch: Watch, least_mass: float | None = None, until: float = inf) -> None:
        """Goes on until nothing is waiting, it has `until` nodes, or it is `stopped_by` a limit.

        Raises Mistake or Troubled. Given `least_mass`, it leaves any node that is less likely than
        that for a later call. It then goes a level at a time, so as to know how likely each is
        before it comes to it, and that takes more memory.
        """
        while not self._explore(watch, least_mass, until):
            self._blame_a_rule()
            self._make_room(is_native=False)

    def _explore(self, watch: Watch, least_mass: float | None, until: float) -> bool:
        tops = self._ints[Cell.TOPS : Cell.TOPS + STACKS]
        self._reals[Cell.LEAST_MASS] = least_mass or 0.0
        source = int(tops.argmax())
        sink, later = source if least_mass is None else (source + 1) % STACKS, (source + 2) % STACKS
        while (tops[source] or tops[sink]) and self.nodes < until and not self.stopped_by:
            source, sink = (source, sink) if tops[source] else (sink, source)
            if not self._space.run(Routine.EXPLORE, source, sink, later, self._next_pause()):
                return False
            self._take_stock(watch)
        return True

    @property
    def is_waiting(self) -> bool:
        return bool(self._ints[Cell.TOPS : Cell.TOPS + STACKS].any())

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
    def has_gains(self) -> bool:
        return bool(self._edges.max(initial=0) >= REWARD_UNIT)

    @property
    def histories(self) -> Ints:
        return self._array(self.room.details, self._ints)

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
