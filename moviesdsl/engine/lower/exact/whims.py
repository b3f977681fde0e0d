"""A strategy's luck, worked out only as finely as the strategy needs it.

Each number from the bot's stream is known to lie in one of so many equal parts of the whole range.
If that leaves a roll in doubt, the game stops for chance to pick a smaller part, and the strategy
is run again. A number that is used twice, as for `usual`, is then the same both times.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from moviesdsl.engine.core.form import Const, Function, Local, Value, blank, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, Field, Role
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.exact.stops import Stops
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.stepping.codec import NUMBERS, joined

_PARTS = Field("whim_parts", NUMBERS, None, Role.RUNNING)  # for each: which part, and of how many
_IN_DOUBT = Field("whim_in_doubt", INT, None, Role.RUNNING)  # the first that is
_FACES = Field("whim_faces", INT, None, Role.RUNNING)  # of the roll that it is for; 0 if none is


def whim(library: Library) -> Function:
    """Takes a number's place in the stream, and a count. Gives a place below that."""

    def write(b: Builder, number: Value, count: Value) -> Value:
        is_known, parts = number * 2 < get(_PARTS).length, get(_PARTS)
        part = b.let(select(is_known, parts.item(number * 2), 0), "part")
        whole = b.let(select(is_known, parts.item(number * 2 + 1), 1), "whole")
        place = b.let(part * count // whole, "place")
        with b.when((place < ((part + 1) * count - 1) // whole) & get(_FACES).same(0)):
            b.set(_IN_DOUBT, number)
            b.set(_FACES, count)
        return place

    return define(library, "whim", [Local("number", INT), Local("count", INT)], INT, write)


@contextmanager
def until_settled(b: Builder, stops: Stops) -> Iterator[Value]:
    """Repeats its block until that has met no doubt. Gives whether it has met none so far."""
    parts = b.let(blank(NUMBERS), "parts")
    with b.repeat():
        b.set(_PARTS, parts)
        b.set(_FACES, 0)
        yield get(_FACES).same(0)
        at, faces = b.let(get(_IN_DOUBT) * 2, "at"), b.let(get(_FACES), "faces")
        b.leave_if(faces.same(0))
        place = stops.evenly(b, faces)
        with b.repeat(parts.length <= at):
            b.assign(parts, joined(parts, Const([0, 1], NUMBERS)))
        b.assign(parts, lists.copy_of(b, parts))
        b.do(Op.PUT_ITEM, parts, at, parts.item(at) * faces + place)
        b.do(Op.PUT_ITEM, parts, at + 1, parts.item(at + 1) * faces)
