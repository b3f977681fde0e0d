"""Bounds a position's value by alpha-beta with a null window, where there is no chance and no loop.

Each node keeps whole numbers in `low` and `high`, the way that last cut its search off in
`details`, and in `rank` the nodes that it cost. So a search that is broken off soon gets back to
where it was.
"""

from __future__ import annotations

from moviesdsl.engine.core import graph, layout
from moviesdsl.engine.core.form import Function, Local, Value, apply, as_value, get, select
from moviesdsl.engine.core.graph import STACK_MARGIN, UNBOUNDED, Cell, Room, Trouble
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import CHANCE, MOVER, OVER
from moviesdsl.engine.core.types import INT, NONE
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.exact.index import Index
from moviesdsl.engine.lower.exact.nodes import count_work
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, recall, remember
from moviesdsl.engine.lower.numbers import greater

_DEEPEST = 1_000  # calls, which the native engine's stack has room for
_UNSURE = 2 * UNBOUNDED


class AlphaBeta:
    def __init__(self, library: Library, room: Room, index: Index, step: Function) -> None:
        self._room, self._index, self._step = room, index, step
        taken = [Local(name, INT) for name in ("target", "allowance", "is_for_score")]
        self.bound = define(library, "bound", taken, NONE, self._bound)
        self._search = define(
            library, "search", [Local("stash", INT), Local("depth", INT)], INT, self._write_search
        )
        self._recall = define(library, "recall", [], INT, self._write_recall)

    def _bound(self, b: Builder, target: Value, allowance: Value, is_for_score: Value) -> None:
        """Finds whether the position that was loaded is worth at least the target.

        It leaves a bound on one side of that in `Cell.FOUND`, unless it sets `Cell.IS_FULL`.
        """
        for cell, value in (
            (Cell.TARGET, target),
            (Cell.ALLOWANCE, allowance),
            (Cell.IS_FOR_SCORE, is_for_score),
        ):
            remember(b, cell, value)
        b.do(Op.RESTORE)
        remember(b, Cell.FOUND, b.call(self._search, self._room.stacks, 0))

    def _worth(self, b: Builder) -> Value:
        """Gives that of an ending: the first side's lead in score, or else 1, 0 or -1."""
        result, seats = b.let(get(graph.RESULT), "result"), get(layout.ALL_SEATS).length
        lead, has_won = b.let(0, "lead"), [b.let(0, "has_won") for _ in range(2)]
        with b.counting(seats) as place:
            is_first = b.let(recall(place + (Cell.SIGNS + 1)) > 0, "is_first")
            score = result.item(place + seats)
            b.assign(lead, apply(Op.NARROW, lead + select(is_first, score, -score)))
            for own, flag in zip((is_first, ~is_first), has_won, strict=True):
                b.assign(flag, select(own & result.item(place).same(1), 1, flag))
        return select(recall(Cell.IS_FOR_SCORE) > 0, lead, has_won[0] - has_won[1])

    def _give_if_known(self, b: Builder, node: Value) -> None:
        low, high = (recall(node + it) for it in (self._room.low, self._room.high))
        b.give_if(low >= recall(Cell.TARGET), low)
        b.give_if(high < recall(Cell.TARGET), high)

    def _give_if_over(self, b: Builder) -> None:
        with b.when(get(graph.TROUBLE) > 0):
            self._give_up(b, get(graph.TROUBLE))
        with b.when(get(MOVER).same(OVER)):
            b.give(self._worth(b))

    def _give_up(self, b: Builder, trouble: Value | int = 0) -> None:
        remember(b, Cell.TROUBLE, trouble)
        remember(b, Cell.IS_FULL, 1)
        b.give(_UNSURE)

    def _write_recall(self, b: Builder) -> int:
        """Gives a bound that settles the position in hand with no search, if there is one."""
        self._give_if_over(b)
        node, _ = self._index.find(b)
        with b.when(node >= 0):
            self._give_if_known(b, node)
        return _UNSURE

    def _write_search(self, b: Builder, stash: Value, depth: Value) -> Value:
        room, before = self._room, b.let(recall(Cell.NODES), "before")
        self._give_if_over(b)
        known, add = self._index.find(b)
        node = b.let(known, "node")
        with b.when(node < 0):
            b.assign(node, add())
            for array, start in (
                (room.low, -UNBOUNDED),
                (room.high, UNBOUNDED),
                (room.details, -1),
            ):
                remember(b, node + array, start)
            remember(b, node + room.rank, 0)
        self._give_if_known(b, node)
        mover, ways = b.let(get(MOVER), "mover"), b.let(get(graph.WAYS), "ways")
        is_deep = (depth > _DEEPEST) | (stash > room.end - STACK_MARGIN)
        with b.when(
            (mover.same(CHANCE) & (ways > 1)) | (recall(node + room.component) > 0) | is_deep
        ):
            self._give_up(b, Trouble.NO_PRUNING.value)
        with b.when(
            (recall(Cell.WORK) > recall(Cell.ALLOWANCE)) | (recall(Cell.NODES) > room.nodes)
        ):
            self._give_up(b)
        remember(b, node + room.component, 1)  # it is on the way to the position in hand
        found = self._best_way(b, node, (stash, depth), mover, ways)
        remember(b, node + room.component, 0)
        increase(b, node + room.rank, recall(Cell.NODES) - before)
        b.give_if(recall(Cell.IS_FULL) > 0, _UNSURE)
        remember(b, node + select(found >= recall(Cell.TARGET), room.low, room.high), found)
        return found

    def _best_way(
        self, b: Builder, node: Value, place: tuple[Value, Value], mover: Value, ways: Value
    ) -> Value:
        """Looks first for a way that ends the search at once, then tries those that did before."""
        room, (stash, depth) = self._room, place
        sign = b.let(select(mover > 0, recall(mover + Cell.SIGNS.value), 1), "sign")
        target = recall(Cell.TARGET)
        enough = b.let(select(sign > 0, target, -target + 1), "enough")  # for the mover
        length, best = b.let(apply(Op.STASH, stash), "length"), b.let(-UNBOUNDED, "best")
        killer, hint = depth + room.path, b.let(recall(node + room.details), "hint")
        first = b.let(
            select(hint >= 0, hint, select(recall(killer) < ways, recall(killer), 0)), "first"
        )
        is_settled = b.let(False, "is_settled")
        for is_a_glance in (True, False):
            with b.counting(
                select(is_settled | ((ways < 2) & as_value(is_a_glance)), 0, ways)
            ) as tried:
                way = b.let(
                    select(tried.same(0), first, select(tried <= first, tried - 1, tried)), "way"
                )
                b.do(Op.FETCH, stash)
                b.do(Op.RESTORE)
                b.call(self._step, way)
                count_work(b, length)
                value = (
                    b.call(self._recall)
                    if is_a_glance
                    else b.call(self._search, stash + length, depth + 1)
                )
                with b.when(~value.same(_UNSURE)):
                    b.assign(best, greater(b, best, select(sign > 0, value, -value)))
                b.assign(is_settled, (best >= enough) | (recall(Cell.IS_FULL) > 0))
                with b.when(is_settled):
                    remember(b, node + room.details, way)
                    remember(b, killer, way)
                b.leave_if(is_settled)
        return b.let(select(sign > 0, best, -best), "found")
