"""Works out before play the formulas that go only by the shape of the board and the seats.

`side(player)` or `lines_through(space)` then costs a look in a table, and is charged as before.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any, NamedTuple

from moviesdsl.common import limits
from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.effects import Effects, fields_read, has_loop, reachable
from moviesdsl.engine.core.form import Const, Function, Local, Statement, Value, as_value, do, get
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import INT, PLAYER, SPACE, Field, Role, Sort, Type, list_of
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.passes.rewriting import Rewrite

_HARMLESS = Effect.CHARGES | Effect.FAILS
_NAMED_AFRESH = (layout.PLAYER_NAME, layout.STRATEGY)  # for each use of the same machine code
_GIVEN_NONE = form.Problem("It is given none.", "Python plays the game again, and says where.")
_MOST_ROWS = 512
_MOST_STEPS = 300_000  # in all, so that compiling takes at most about a tenth of a second longer
_SMALL = 32  # items; Python counts a longer copy towards what is held


class Sample(NamedTuple):
    """A table at which nothing has happened."""

    seats: Sequence[Any]
    board: Sequence[Any]
    # Takes the steps allowed too, and gives the result and the steps left. Raises Fault.
    call: Callable[[Function, Sequence[Any], int], tuple[Any, int]]


def _is_timeless(field: Field) -> bool:
    is_ours = field in layout.BUILT_IN or field.holder is Sort.RECORD
    return is_ours and field.role is Role.FIXED and field not in _NAMED_AFRESH


def _can_be_constant(type: Type) -> bool:
    return not (type.record or type.key) and (not type.item or _can_be_constant(type.item))


def _size(value: Any) -> int:
    return len(value) + sum(map(_size, value)) if isinstance(value, list) else 0


class Tabulate(Rewrite):
    def __init__(self, sample: Sample) -> None:
        super().__init__()
        self._sample, self._effects, self._steps_left = sample, Effects(), _MOST_STEPS
        self._every = {PLAYER: sample.seats, SPACE: sample.board}

    def body(self, function: Function) -> list[Statement]:
        rows = self._rows(function) if self._is_worth_trying(function) else None
        if not rows:
            return super().body(function)
        body: list[Statement] = []
        for each in function.parameters:
            body.append(form.If(None, each.same(None), self._given_none(function, each), []))
        results, steps = zip(*rows, strict=True)
        body.append(form.Set(None, row := Local("row", INT), self._row(function.parameters)))
        body.append(do(None, Op.CHARGE, _looked_up(steps, INT, row)))
        return [*body, form.Return(None, _looked_up(results, function.gives, row))]

    def _given_none(self, function: Function, parameter: Local) -> list[Statement]:
        """Most fail, and need not be written out for that."""
        ways = (
            [None] if it is parameter else [*self._every[it.type], None]
            for it in function.parameters
        )
        for arguments in product(*ways):
            with suppress(Fault):
                self._sample.call(function, arguments, limits.STEPS_PER_TURN)
                return super().body(function)
        return [do(None, Op.FAIL, detail=_GIVEN_NONE)]

    def _is_worth_trying(self, function: Function) -> bool:
        if not (function.is_formula and _can_be_constant(function.gives)):
            return False
        if (
            not 0
            < prod(len(self._every.get(it.type, ())) for it in function.parameters)
            <= _MOST_ROWS
        ):
            return False
        # Folding does as well with the rest.
        has_work = (
            function.parameters or function.gives.item or any(map(has_loop, reachable([function])))
        )
        if not has_work or self._effects.of(function) & ~_HARMLESS:
            return False
        return all(map(_is_timeless, fields_read(function)))

    def _rows(self, function: Function) -> list[tuple[Any, int]] | None:
        rows: list[tuple[Any, int]] = []
        for arguments in product(*(self._every[each.type] for each in function.parameters)):
            try:
                result, left = self._sample.call(function, arguments, self._steps_left)
            except Fault:
                return None
            steps, self._steps_left = self._steps_left - left, left
            if _size(result) > max(_SMALL, steps):
                return None
            rows.append((result, steps))
        return rows

    def _row(self, parameters: list[Local]) -> Value:
        row = as_value(0)
        for each in parameters:
            place = get(layout.SEAT, each) - 1 if each.type == PLAYER else get(layout.INDEX, each)
            row = row * len(self._every[each.type]) + place
        return row


def _looked_up(column: Sequence[Any], type: Type, row: Value) -> Value:
    if all(each == column[0] for each in column):
        return Const(column[0], type)
    return Const([*column], list_of(type)).item(row)
