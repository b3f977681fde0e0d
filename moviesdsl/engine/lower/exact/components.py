"""Puts the nodes in an order in which each comes after all that it leads to, but for loops."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from moviesdsl.engine.core.form import Value, select
from moviesdsl.engine.core.graph import CHOSEN, Cell, Room
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.exact.nodes import (
    Node,
    heed_interruption,
    is_chosen,
    smaller,
    target_of,
)
from moviesdsl.engine.lower.memory import increase, recall, remember

# A node's component is 0 before it is met, and its low link while it is open. Then it is this, plus
# twice the place where the component starts in the order, plus 1 if play can go round in it.
_CLOSED = 2 * CHOSEN


def components(b: Builder, room: Room) -> None:
    """Finds the strongly connected ones that the chosen edges reach, by Pearce's form of Tarjan's.

    Within one, nodes come as the search left them, so most still follow those that they lead to.
    """
    with b.counting(recall(Cell.NODES)) as each:
        remember(b, each + room.component, 0)
    remember(b, Cell.ORDERED, 0)
    remember(b, Cell.LOOPS, 0)
    path, waiting, met = b.let(room.path, "path"), b.let(room.rank, "waiting"), b.let(1, "met")
    node, way, own = b.let(0, "node"), b.let(0, "way"), b.let(1, "own")
    remember(b, room.component, 1)
    with b.repeat():
        edges = Node.read(b, room, node)
        with b.repeat(way < edges.ways):
            edge = b.let(recall(edges.first + way), "edge")
            link = b.let(recall(target_of(edge) + room.component), "link")
            with b.when(is_chosen(edge)):
                b.leave_if(link.same(0))
                remember(b, node + room.component, smaller(link, recall(node + room.component)))
            b.assign(way, way + 1)
        choice = b.branch(way < edges.ways)
        with b.into(choice.body):
            remember(b, path, node + own * CHOSEN)
            remember(b, path + 1, way)
            b.assign(path, path + 2)
            b.assign(node, target_of(recall(edges.first + way)))
            b.assign(way, 0)
            b.assign(met, met + 1)
            b.assign(own, met)
            remember(b, node + room.component, own)
        with b.into(choice.otherwise):
            remember(b, waiting, node)
            b.assign(waiting, waiting + 1)
            with b.when(recall(node + room.component).same(own)):
                b.assign(waiting, _close(b, room, waiting, own, edges, node))
            b.give_if(path.same(room.path))
            b.assign(path, path - 2)
            b.assign(node, recall(path) % CHOSEN)
            b.assign(own, recall(path) // CHOSEN)
            b.assign(way, recall(path + 1))


def _close(b: Builder, room: Room, end: Value, own: Value, edges: Node, root: Value) -> Value:
    """Moves a component from the top of the stack to the order, and gives the new top."""
    heed_interruption(b)
    start = b.let(end - 1, "start")
    with b.repeat((start > room.rank) & (recall(recall(start - 1) + room.component) >= own)):
        b.assign(start, start - 1)
    loops = b.let(select(start + 1 < end, 1, 0), "loops")
    with edges.each_edge(b) as (_, edge), b.when(is_chosen(edge) & target_of(edge).same(root)):
        b.assign(loops, 1)
    increase(b, Cell.LOOPS, loops)
    first = b.let(recall(Cell.ORDERED), "first")
    with b.counting(end - start) as place:
        remember(b, first + place + room.order, recall(start + place))
        remember(b, recall(start + place) + room.component, first * 2 + loops + _CLOSED)
    increase(b, Cell.ORDERED, end - start)
    return start


class Component(NamedTuple):
    room: Room
    name: Value  # what `room.component` has for each of its nodes
    start: Value  # places in the order
    end: Value

    @classmethod
    def starting_at(cls, b: Builder, room: Room, start: Value) -> Component:
        name, end = b.let(_name_at(room, start), "name"), b.let(start + 1, "end")
        with b.repeat(
            (name % 2 > 0) & (end < recall(Cell.ORDERED)) & _name_at(room, end).same(name)
        ):
            b.assign(end, end + 1)
        return cls(room, name, b.let(start, "start"), end)

    @classmethod
    def ending_at(cls, b: Builder, room: Room, end: Value) -> Component:
        name = b.let(_name_at(room, end - 1), "name")
        return cls(room, name, b.let((name - _CLOSED) // 2, "start"), b.let(end, "end"))

    @property
    def has_loop(self) -> Value:
        return self.name % 2 > 0

    def has(self, node: Value) -> Value:
        return recall(node + self.room.component).same(self.name)

    @contextmanager
    def each(self, b: Builder, is_backwards: bool = False) -> Iterator[Value]:
        heed_interruption(b)
        with b.counting(self.end, self.start) as place:
            at = self.start + self.end - place - 1 if is_backwards else place
            yield b.let(recall(at + self.room.order), "node")


def _name_at(room: Room, place: Value) -> Value:
    return recall(recall(place + room.order) + room.component)
