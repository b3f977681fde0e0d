"""Lists positions. It takes one that is waiting, goes each way on from it, and keeps what is new.

Only those that are waiting are kept whole.
"""

from __future__ import annotations

from collections.abc import Callable

from moviesdsl.engine.core import graph
from moviesdsl.engine.core.form import (
    FALSE,
    Function,
    Local,
    Operand,
    Value,
    apply,
    as_value,
    blank,
    get,
)
from moviesdsl.engine.core.graph import (
    CHOSEN,
    EDGES_PER_NODE,
    MOST_REWARD,
    REWARD_UNIT,
    STACK_MARGIN,
    Cell,
    DealtLate,
    Goal,
    Room,
    Trouble,
)
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import CHANCE, MOVER, OVER
from moviesdsl.engine.core.types import INT, NONE, Field, Type
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.exact import late_deals
from moviesdsl.engine.lower.exact.index import Index
from moviesdsl.engine.lower.exact.nodes import count_work, head_of, real, target_of
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import (
    increase,
    recall,
    recall_real,
    remember,
    remember_real,
)
from moviesdsl.engine.lower.numbers import greater

# At a node that deals a card: the spot that it is for, and the way to go on after that.
SPOT, WAY_AFTER = Field("spot_to_deal", INT), Field("way_after_deal", INT)


class Explorer:
    def __init__(
        self,
        library: Library,
        goal: Goal,
        dealt: list[DealtLate],
        room: Room,
        index: Index,
        functions: tuple[Function, Function],
    ) -> None:
        """`functions` step, and give a seat's history."""
        self._goal, self._dealt, self._room = goal, dealt, room
        self._index, (self._step, self._history) = index, functions

        def function(write: Callable[..., Operand], gives: Type, *names: str) -> Function:
            taken = [Local(name, INT) for name in names]
            return define(library, write.__name__.strip("_"), taken, gives, write)

        self.begin = function(self._begin, NONE)
        self.explore = function(self._explore, NONE, "source", "sink", "later", "allowance")
        self.go = function(self._go_and_stay, NONE, "way")
        self._enter = function(self._find_or_add, INT, "stack")

    # ---- Nodes

    def _find_or_add(self, b: Builder, stack: Value) -> Value:
        """Gives the node of the position in hand. A new one is left to wait on this stack."""
        room, is_over = self._room, b.let(get(MOVER).same(OVER), "is_over")
        known, add = self._index.find(b)
        b.give_if(known >= 0, known)
        node = add()
        with b.when(is_over):
            self._keep_result(b, node)
            b.give(node)
        if self._goal.keeps_histories:
            with b.when(get(MOVER) > OVER):
                remember(b, node + room.details, b.call(self._history, get(MOVER)))
        self._push(b, stack, node)
        return node

    def _keep_result(self, b: Builder, node: Value) -> None:
        room, result = self._room, b.let(get(graph.RESULT), "result")
        start = b.let(recall(Cell.RESULTS), "start")
        remember(b, node + room.heads, head_of(0, 0, get(MOVER)))
        remember(b, node + room.details, start)
        remember(b, start + room.results, result.length)
        with b.counting(result.length) as place:
            remember(b, start + place + (room.results + 1), result.item(place))
        increase(b, Cell.RESULTS, result.length + 1)

    def _push(self, b: Builder, stack: Value, node: Value) -> None:
        top = b.let(recall(stack + Cell.TOPS.value), "top")
        start = b.let(self._bottom(stack) + top, "start")
        length = b.let(apply(Op.STASH, start), "length")
        remember(b, start + length, node)
        remember(b, start + length + 1, length)
        remember(b, stack + Cell.TOPS.value, top + length + 2)
        highest = stack + Cell.HIGHEST.value
        remember(b, highest, greater(b, recall(highest), top + length + 2))
        with b.when(top + length > self._room.stack_size - STACK_MARGIN):
            remember(b, Cell.IS_FULL, 1)

    def _bottom(self, stack: Value) -> Value:
        return stack * self._room.stack_size + self._room.stacks

    # ---- Routines

    def _begin(self, b: Builder) -> None:
        """Makes the position that was loaded the first node."""
        b.do(Op.RESTORE)
        b.call(self._index.rebuild)
        remember_real(b, self._room.mass, 1.0)
        b.call(self._enter, 0)

    def _explore(
        self, b: Builder, source: Value, sink: Value, later: Value, allowance: Value
    ) -> None:
        """Takes nodes from one stack, until so much work is done.

        New ones go on `sink`, which may be the same. Any that are too unlikely go on `later`.
        """
        room, top = self._room, source + Cell.TOPS.value
        with b.repeat((recall(top) > 0) & (recall(Cell.WORK) < allowance)):
            end = b.let(self._bottom(source) + recall(top), "end")
            node, length = b.let(recall(end - 2), "node"), b.let(recall(end - 1), "length")
            increase(b, top, -length - 2)
            b.do(Op.FETCH, end - length - 2)
            b.do(Op.RESTORE)
            is_unlikely = recall_real(node + room.mass) < recall_real(Cell.LEAST_MASS)
            choice = b.branch(is_unlikely if self._goal.is_for_odds else FALSE)
            with b.into(choice.body):
                self._push(b, later, node)
            with b.into(choice.otherwise):
                self._expand(b, node, sink, length)
            is_full = (
                (recall(Cell.NODES) > room.nodes)
                | (recall(Cell.EDGES) > room.nodes * EDGES_PER_NODE)
                | (recall(Cell.RESULTS) > room.nodes)
            )
            with b.when(is_full):
                remember(b, Cell.IS_FULL, 1)
            b.give_if(recall(Cell.IS_FULL) > 0)

    def _go_and_stay(self, b: Builder, way: Value) -> None:
        """Goes one way from the position that was loaded, and loads where that leads."""
        b.do(Op.RESTORE)
        self._go(b, way)
        b.let(apply(Op.STASH, self._room.stacks))
        b.do(Op.FETCH, self._room.stacks)

    def _expand(self, b: Builder, node: Value, sink: Value, length: Value) -> None:
        room = self._room
        mover, count = b.let(get(MOVER), "mover"), b.let(get(graph.WAYS), "count")
        first, edge = b.let(recall(Cell.EDGES), "first"), b.let(0, "edge")
        remember(b, Cell.NODE, node)
        with b.counting(count) as way:
            with b.when(way > 0):
                b.do(Op.RESTORE)
            repeats = get(graph.REPEATS)
            with b.when(~((way < repeats.length) & repeats.item(way))):
                remember(b, Cell.WAY, way)
                reward = self._go(b, way)
                count_work(b, length)
                b.assign(edge, b.call(self._enter, sink) + CHOSEN + reward * REWARD_UNIT)
                with b.when(get(graph.TROUBLE) > 0):
                    remember(b, Cell.TROUBLE, get(graph.TROUBLE))
                    remember(b, Cell.IS_FULL, 1)
                b.give_if(recall(Cell.IS_FULL) > 0)
            remember(b, first + way + room.edges, edge)
            if self._goal.is_for_odds:
                mass = b.let(target_of(edge) + room.mass, "mass")
                share = recall_real(node + room.mass) / real(count)
                remember_real(b, mass, recall_real(mass) + share)
        remember(b, node + room.heads, head_of(first, count, mover))
        remember(b, Cell.EDGES, first + count)

    def _go(self, b: Builder, way: Value) -> Value:
        """Plays on from the position in hand, and gives the reward."""
        b.call(self._step, self._after_any_deal(b, way))
        if self._dealt:
            with b.when(get(graph.NEEDED) > 0):
                spot = b.let(get(graph.NEEDED), "spot")
                b.do(Op.RESTORE)
                b.set(WAY_AFTER, self._after_any_deal(b, way))
                b.set(SPOT, spot)
                b.set(MOVER, CHANCE)
                b.set(graph.WAYS, late_deals.cards_left(b, self._dealt, spot))
                b.set(graph.REPEATS, blank(graph.REPEATS.type))
        if not self._goal.has_rewards:
            return as_value(0)
        reward = b.let(get(graph.REWARD), "reward")
        with b.when(~apply(Op.WITHIN, reward, -MOST_REWARD, MOST_REWARD)):
            b.set(graph.TROUBLE, Trouble.NOT_A_TALLY.value)
        return reward

    def _after_any_deal(self, b: Builder, way: Value) -> Value:
        """Deals the card that this node is for, if any, and gives the way on from the stop."""
        onward = b.let(way, "onward")
        with b.when(get(SPOT) > 0 if self._dealt else FALSE):
            late_deals.deal(b, self._dealt, b.let(get(SPOT), "spot"), way)
            b.assign(onward, get(WAY_AFTER))
            b.set(SPOT, 0)
            b.set(WAY_AFTER, 0)
        return onward
