"""Works out each position's value by iteration, from below and from above, and then best play.

Both bounds hold at every moment, so they are an answer even if the work is cut short.
"""

from __future__ import annotations

from collections.abc import Callable
from sys import float_info

from moviesdsl.engine.core.form import Local, Value, select
from moviesdsl.engine.core.graph import CHOSEN, NO_RANK, Cell, Room
from moviesdsl.engine.core.stepping import CHANCE
from moviesdsl.engine.core.types import INT, NONE, REAL
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.exact.components import Component
from moviesdsl.engine.lower.exact.nodes import Node, larger, real, reward_of, smaller, target_of
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, recall, recall_real, remember, remember_real

_STEADY = 1e-5  # of the tolerance: a sweep that changes nothing by more has converged
_LEVEL_RANK = 2**29  # the most that a level position has, since no one need get on from there


def _sign_of(mover: Value) -> Value:
    return real(recall(mover + Cell.SIGNS.value))


class Values:
    def __init__(self, library: Library, room: Room) -> None:
        self._room = room
        taken = [Local("node", INT), Local("bounds", INT)]
        self._back_up = define(library, "back up", taken, REAL, self._write_back_up)
        taken = [Local("until", INT), Local("allowance", INT)]
        self.values = define(library, "values", taken, NONE, self._values)
        self.choose = define(library, "choose", [], NONE, self._choose)

    def _write_back_up(self, b: Builder, node: Value, bounds: Value) -> Value:
        """Gives a node's value by one of the bounds of those that it leads to."""
        edges = Node.read(b, self._room, node)
        b.give_if(edges.ways.same(0), recall_real(node + bounds))
        increase(b, Cell.WORK, edges.ways)
        with b.when(edges.mover.same(CHANCE)):
            total = b.let(0.0, "total")
            with edges.each_edge(b) as (_, edge):
                b.assign(total, total + recall_real(target_of(edge) + bounds) + reward_of(edge))
            b.give(total / real(edges.ways))
        sign, best = b.let(_sign_of(edges.mover), "sign"), b.let(-float_info.max, "best")
        with edges.each_edge(b) as (_, edge):
            value = b.let((recall_real(target_of(edge) + bounds) + reward_of(edge)) * sign, "value")
            b.assign(best, larger(best, value))
        return best * sign

    def _sides(self) -> list[tuple[int, float]]:
        """Each bound, with the way that it moves."""
        return [(self._room.low, 1.0), (self._room.high, -1.0)]

    def _values(self, b: Builder, until: Value, allowance: Value) -> None:
        """Goes on to this place in the order. Each node starts with bounds that are safe."""
        with b.repeat(recall(Cell.DONE) < until):
            part = Component.starting_at(b, self._room, recall(Cell.DONE))
            choice = b.branch(part.has_loop)
            with b.into(choice.body):
                self._solve_loop(b, part, allowance)
            with b.into(choice.otherwise), part.each(b) as node:
                for bounds, _ in self._sides():
                    remember_real(b, node + bounds, b.call(self._back_up, node, bounds))
            remember(b, Cell.DONE, part.end)

    def _solve_loop(self, b: Builder, part: Component, allowance: Value) -> None:
        room, tolerance = self._room, b.let(recall_real(Cell.TOLERANCE), "tolerance")
        may_go_on = recall(Cell.WORK) < allowance
        with b.repeat():
            with b.repeat():
                change, gap = b.let(0.0, "change"), b.let(0.0, "gap")
                with part.each(b) as node:
                    for bounds, way in self._sides():
                        new = b.call(self._back_up, node, bounds)
                        gain = b.let((new - recall_real(node + bounds)) * way, "gain")
                        with b.when(gain > 0.0):
                            remember_real(b, node + bounds, new)
                            b.assign(change, larger(change, gain))
                    width = recall_real(node + room.high) - recall_real(node + room.low)
                    b.assign(gap, larger(gap, b.let(width, "width")))
                b.leave_if(~((change > tolerance * _STEADY) & may_go_on))
            b.leave_if(~((gap > tolerance) & may_go_on))
            has_moved = b.let(False, "has_moved")
            for bounds, way in self._sides():
                self._hold(b, part, bounds, way, (has_moved, may_go_on))
            b.leave_if(~has_moved)

    def _hold(
        self, b: Builder, part: Component, bounds: int, way: float, flags: tuple[Local, Value]
    ) -> None:
        """Moves a bound towards level wherever its side can make play go on for ever.

        Iteration alone counts such play as the worst for that side. This supposes that it can hold
        level everywhere, and takes that back until what is left can be kept up.
        """
        (has_moved, may_go_on), spare = flags, self._room.mass
        level, tolerance = recall_real(Cell.LEVEL) * way, recall_real(Cell.TOLERANCE)

        def own(node: Value, array: int) -> Value:
            return b.let(recall_real(node + array) * way, "own")

        with part.each(b) as node, Node.read(b, self._room, node).each_edge(b) as (_, edge):
            target = b.let(target_of(edge), "target")
            safe = own(target, bounds)
            remember_real(
                b, target + spare, select(part.has(target), larger(safe, level), safe) * way
            )
        change = b.let(float_info.max, "change")
        with b.repeat((change > tolerance * _STEADY) & may_go_on):
            b.assign(change, 0.0)
            with part.each(b) as node:
                old, new = own(node, spare), b.let(b.call(self._back_up, node, spare) * way, "new")
                b.assign(new, larger(own(node, bounds), b.let(smaller(old, new), "lower")))
                remember_real(b, node + spare, new * way)
                b.assign(change, larger(change, b.let(old - new, "loss")))
        with b.when(may_go_on), part.each(b) as node:
            with b.when(own(node, spare) - own(node, bounds) > tolerance):
                b.assign(has_moved, True)
            remember_real(b, node + bounds, recall_real(node + spare))

    # ---- Best play

    def _choose(self, b: Builder) -> None:
        """Ranks each node by how soon best play can end, and leaves only the best edges chosen.

        To keep a winning value is not enough, since that can be done for ever. So of such moves, a
        seat takes those of the lowest rank; or if it is behind, of the highest.
        """
        room, done = self._room, b.let(0, "done")
        with b.counting(recall(Cell.NODES)) as each:
            remember(b, each + room.rank, NO_RANK)
        with b.repeat(done < recall(Cell.ORDERED)):
            part = Component.starting_at(b, room, done)
            with b.repeat():
                has_changed = b.let(False, "has_changed")
                with part.each(b) as node:
                    rank = self._rank(b, node)
                    with b.when(rank < recall(node + room.rank)):
                        remember(b, node + room.rank, rank)
                        b.assign(has_changed, True)
                b.leave_if(~(has_changed & part.has_loop))
            with part.each(b) as node:
                self._keep_best(b, node)
            b.assign(done, part.end)

    def _standing(
        self, b: Builder, node: Value, mover: Value
    ) -> tuple[Value, Callable[[Value], Value]]:
        """Gives how far the mover is ahead, and what tells whether an edge keeps that."""
        low, tolerance = self._room.low, b.let(recall_real(Cell.TOLERANCE), "tolerance")
        is_chance, value = mover.same(CHANCE), b.let(recall_real(node + low), "value")
        sign = b.let(select(is_chance, 0.0, _sign_of(mover)), "sign")

        def is_best(edge: Value) -> Value:
            loss = (value - recall_real(target_of(edge) + low) - reward_of(edge)) * sign
            return ~(loss > tolerance)

        return b.let((value - recall_real(Cell.LEVEL)) * sign + tolerance, "lead"), is_best

    def _wanted_rank(
        self, b: Builder, node: Value, edges: Node
    ) -> tuple[Value, Callable[[Value], Value]]:
        lead, is_best = self._standing(b, node, edges.mover)
        is_behind = b.let(lead < 0.0, "is_behind")
        wanted = b.let(select(is_behind, 0, NO_RANK), "wanted")
        with edges.each_edge(b) as (_, edge), b.when(is_best(edge)):
            rank = b.let(recall(target_of(edge) + self._room.rank), "rank")
            b.assign(wanted, select(is_behind, larger(wanted, rank), smaller(wanted, rank)))
        return wanted, is_best

    def _rank(self, b: Builder, node: Value) -> Value:
        edges = Node.read(b, self._room, node)
        rank = b.let(select(edges.ways > 0, self._wanted_rank(b, node, edges)[0] + 1, 0), "rank")
        off = b.let(recall_real(node + self._room.low) - recall_real(Cell.LEVEL), "off")
        is_level = ~(larger(off, off * -1.0) > recall_real(Cell.TOLERANCE))
        return b.let(select(is_level, smaller(rank, _LEVEL_RANK), rank), "rank")

    def _keep_best(self, b: Builder, node: Value) -> None:
        edges = Node.read(b, self._room, node)
        with b.when(edges.mover > 0):
            wanted, is_best = self._wanted_rank(b, node, edges)
            with edges.each_edge(b) as (place, edge):
                is_kept = is_best(edge) & recall(target_of(edge) + self._room.rank).same(wanted)
                remember(b, place, select(is_kept, edge, edge - CHOSEN))
