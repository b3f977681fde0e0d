"""Two digests of a position, by which it is known."""

from __future__ import annotations

from moviesdsl.engine.core import graph
from moviesdsl.engine.core.form import Function, Value, apply, get, select
from moviesdsl.engine.core.graph import Trouble
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import MOVER, OVER
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import mix
from moviesdsl.engine.lower.stepping.codec import NUMBERS

# Most numbers are small, and packing those together spares most of the mixing.
_SMALL, _FULL = 2**6, 2**46


def marks_function(library: Library, key: Function) -> Function:
    """Endings with one result are one position."""

    def write(b: Builder) -> Value:
        is_over, numbers = b.let(get(MOVER).same(OVER), "is_over"), b.let(get(graph.RESULT), "key")
        with b.when(~is_over):
            b.assign(numbers, b.call(key))
        marks = [b.let(select(is_over, start + 2, start), "mark") for start in (0, 1)]
        packed = b.let(1, "packed")

        def add(number: Value) -> None:
            for mark in marks:
                b.assign(mark, mix(mark, number))

        with b.each(numbers) as number:
            is_small = b.let(apply(Op.WITHIN, number, -2, _SMALL - 4), "is_small")
            b.assign(packed, packed * _SMALL + select(is_small, number + 3, 0))
            with b.when(~is_small):
                add(number)
                with b.when(~apply(Op.WITHIN, number // 2**32, -(2**31), 2**31)):  # it wraps round
                    b.set(graph.TROUBLE, Trouble.HUGE_NUMBER.value)
            with b.when(packed >= _FULL):
                add(packed)
                b.assign(packed, 1)
        add(packed)
        return apply(Op.LIST, *marks, type=NUMBERS)

    return define(library, "marks", [], NUMBERS, write)
