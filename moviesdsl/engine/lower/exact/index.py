"""A hash table that finds a position's node, by 79 bits of its marks."""

from __future__ import annotations

from collections.abc import Callable

from moviesdsl.engine.core.form import Function, Local, Value, apply, select
from moviesdsl.engine.core.graph import CHOSEN, Cell, Room
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, NONE
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import recall, remember
from moviesdsl.engine.lower.numbers import lesser

_FIRST_SIZE, _GROWTH = 2**12, 4
_TAGS = 2**27  # what is kept of the second mark


class Index:
    def __init__(self, library: Library, room: Room, marks: Function) -> None:
        self._room, self._marks = room, marks
        taken = [Local("mark", INT), Local("other_mark", INT)]
        self._slot = define(library, "find slot", taken, INT, self._find_slot)
        self.rebuild = define(library, "rebuild", [], NONE, self._rebuild)

    def find(self, b: Builder) -> tuple[Value, Callable[[], Value]]:
        """Gives the node of the position in hand, or -1; and what adds it, and gives that."""
        both = b.call(self._marks)
        marks: list[Value] = [b.let(both.item(place), "mark") for place in (0, 1)]
        slot = b.call(self._slot, *marks)

        def add() -> Value:
            node = b.let(recall(Cell.NODES), "node")
            _fill(b, slot, node, marks)
            remember(b, Cell.NODES, node + 1)
            for place, mark in enumerate(marks):
                remember(b, node * 2 + (self._room.marks + place), mark)
            with b.when((node * 4).same(recall(Cell.INDEX_SIZE) * 3)):
                b.call(self.rebuild)
            return node

        return b.let(recall(slot + 1) % CHOSEN - 1, "known"), add

    def _find_slot(self, b: Builder, mark: Value, other_mark: Value) -> None:
        """Gives the place that has this node, or that is free for it."""
        size = b.let(recall(Cell.INDEX_SIZE), "size")
        place = b.let(apply(Op.SCALE, other_mark + other_mark, size), "place")
        with b.repeat():
            slot = b.let(place * 2 + self._room.slots, "slot")
            has_tag = (recall(slot + 1) // CHOSEN).same(other_mark % _TAGS)
            b.give_if(recall(slot + 1).same(0) | (recall(slot).same(mark) & has_tag), slot)
            b.assign(place, select(place + 1 < size, place + 1, 0))

    def _rebuild(self, b: Builder) -> None:
        """Makes it afresh from the nodes' marks, with room to spare."""
        room, size = self._room, b.let(_FIRST_SIZE, "size")
        with b.counting(recall(Cell.INDEX_SIZE) * 2) as slot:
            remember(b, slot + room.slots, 0)
        with b.repeat(size < recall(Cell.NODES) * 2):
            b.assign(size, size * _GROWTH)
        remember(b, Cell.INDEX_SIZE, lesser(b, size, (room.path - room.slots) // 2))
        with b.counting(recall(Cell.NODES)) as node:
            marks: list[Value] = [b.let(recall(node * 2 + (room.marks + it))) for it in (0, 1)]
            _fill(b, b.call(self._slot, *marks), node, marks)


def _fill(b: Builder, slot: Value, node: Value, marks: list[Value]) -> None:
    remember(b, slot, marks[0])
    remember(b, slot + 1, marks[1] % _TAGS * CHOSEN + node + 1)
