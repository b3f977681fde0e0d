"""Reads the graph in memory."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.engine.core import graph, layout
from moviesdsl.engine.core.form import Operand, Value, apply, get, select
from moviesdsl.engine.core.graph import (
    CHOSEN,
    MOST_WAYS,
    MOVERS,
    REWARD_UNIT,
    UNEXPLORED,
    Cell,
    Room,
)
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.memory import increase, recall

_WORK_PER_EDGE = 128  # in steps of the rules, which a slot copied is also taken to cost


class Node(NamedTuple):
    mover: Value
    first: Value  # the place in memory of its first edge
    ways: Value

    @classmethod
    def read(cls, b: Builder, room: Room, node: Value) -> Node:
        head = b.let(recall(node + room.heads), "head")
        return cls(
            b.let(head % MOVERS + UNEXPLORED, "mover"),
            b.let(head // (MOVERS * MOST_WAYS) + room.edges, "first"),
            b.let(head // MOVERS % MOST_WAYS, "count"),
        )

    @contextmanager
    def each_edge(self, b: Builder) -> Iterator[tuple[Value, Value]]:
        """Gives each one's place, and the edge."""
        with b.counting(self.first + self.ways, self.first) as place:
            yield place, b.let(recall(place), "edge")


def head_of(first: Operand, count: Operand, mover: Value) -> Value:
    return mover - UNEXPLORED + (apply(Op.MULTIPLY, first, MOST_WAYS) + count) * MOVERS


def target_of(edge: Value) -> Value:
    return edge % CHOSEN


def is_chosen(edge: Value) -> Value:
    return edge % REWARD_UNIT >= CHOSEN


def reward_of(edge: Value) -> Value:
    return real(edge // REWARD_UNIT)


def real(number: Operand) -> Value:
    return apply(Op.AS_REAL, number)


def larger(one: Value, other: Operand) -> Value:
    return select(one < other, other, one)


def smaller(one: Value, other: Operand) -> Value:
    return select(one > other, other, one)


def count_work(b: Builder, slots_copied: Value) -> None:
    """Counts that of the step just taken."""
    steps = -get(layout.STEPS) + limits.STEPS_PER_TURN
    increase(b, Cell.WORK, steps + get(graph.EFFORT) + slots_copied + _WORK_PER_EDGE)


def heed_interruption(b: Builder) -> None:
    b.set(layout.STEPS, limits.STEPS_PER_TURN)
