"""Pushes chance forward from the first position, along the chosen edges."""

from __future__ import annotations

from moviesdsl.engine.core.form import Value, select
from moviesdsl.engine.core.graph import Cell, Room
from moviesdsl.engine.core.stepping import CHANCE
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.exact.components import Component
from moviesdsl.engine.lower.exact.nodes import Node, is_chosen, real, target_of
from moviesdsl.engine.lower.memory import increase, recall, recall_real, remember_real

_NEGLIGIBLE = 1e-18  # of all that enters a loop


def flow(b: Builder, room: Room, shares_choices: Value, allowance: Value) -> None:
    """Leaves at each node the chance of coming to it; but in a loop, only what has not left that.

    Unless it `shares_choices`, a seat goes every way at once, which leaves what is due to chance.
    """
    with b.counting(recall(Cell.NODES)) as each:
        remember_real(b, each + room.mass, select(each.same(0), 1.0, 0.0))
    remember_real(b, Cell.ENDLESS, 0.0)
    left = b.let(recall(Cell.ORDERED), "left")
    with b.repeat(left > 0):
        part = Component.ending_at(b, room, left)
        choice = b.branch(part.has_loop)
        with b.into(choice.body):
            _drain(b, part, shares_choices, allowance)
        with b.into(choice.otherwise), part.each(b) as node:
            _push(b, room, node, b.let(recall_real(node + room.mass), "mass"), shares_choices)
        b.assign(left, part.start)


def _push(b: Builder, room: Room, node: Value, mass: Value, shares_choices: Value) -> None:
    edges, ways = Node.read(b, room, node), b.let(0, "ways")
    increase(b, Cell.WORK, edges.ways)
    with edges.each_edge(b) as (_, edge):
        b.assign(ways, ways + select(is_chosen(edge), 1, 0))
    is_shared = (ways > 0) & (edges.mover.same(CHANCE) | (shares_choices > 0))
    share = b.let(mass / real(select(is_shared, ways, 1)), "share")
    with edges.each_edge(b) as (_, edge), b.when(is_chosen(edge)):
        place = b.let(target_of(edge) + room.mass, "place")
        remember_real(b, place, recall_real(place) + share)


def _drain(b: Builder, part: Component, shares_choices: Value, allowance: Value) -> None:
    room, entered, has_way_out = part.room, b.let(0.0, "entered"), b.let(False, "has_way_out")
    with part.each(b) as node:
        b.assign(entered, entered + recall_real(node + room.mass))
        with Node.read(b, room, node).each_edge(b) as (_, edge):
            b.assign(has_way_out, has_way_out | (is_chosen(edge) & ~part.has(target_of(edge))))
    with b.when(~has_way_out):
        remember_real(b, Cell.ENDLESS, recall_real(Cell.ENDLESS) + entered)
    moved = b.let(entered, "moved")
    with b.repeat(has_way_out & (moved > entered * _NEGLIGIBLE)):
        b.assign(moved, 0.0)
        with part.each(b, is_backwards=True) as node:
            mass = b.let(recall_real(node + room.mass), "mass")
            remember_real(b, node + room.mass, 0.0)
            _push(b, room, node, mass, shares_choices)
            b.assign(moved, moved + mass)
        b.leave_if(recall(Cell.WORK) > allowance)
