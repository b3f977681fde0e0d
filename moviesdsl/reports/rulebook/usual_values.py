"""Works out, before play, the numbers and switches that a rulebook can quote."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from moviesdsl.common import limits
from moviesdsl.common.kinds import UNKNOWN
from moviesdsl.language.checker import typed as t

VARIES: Any = object()
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "mod": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "negate": operator.neg,
    "not": operator.not_,
    "min": min,
    "max": max,
    "abs": abs,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "recast": lambda number: number,
    "store": lambda number: number // 1,
    "if": lambda test, one, other: one if test else other,
}


class UsualValues:
    """A rulebook gives the usual price, so it skips modifiers that only sometimes apply."""

    def __init__(self) -> None:
        self._routines: dict[t.Routine, Any] = {}

    def routine(self, routine: t.Routine) -> Any:
        """Its value, or VARIES."""
        if routine not in self._routines:
            self._routines[routine] = VARIES  # in case it leads back to itself
            self._routines[routine] = self._chain(routine)
        return self._routines[routine]

    def _chain(self, routine: t.Routine) -> Any:
        formula = routine.body.formula if routine.body and routine.sort != "rule" else None
        value = self.value(formula, {}) if formula else VARIES
        for modifier in routine.modifiers:
            known = {routine.running: value}
            applies = self.value(modifier.condition, known) if modifier.condition else True
            if applies is True:
                value = self.value(modifier.value, known)
        if value is VARIES or not routine.kind.is_number:
            return value
        return max(value // 1, 0) if routine.sort == "cost" else value // 1

    def value(self, part: t.Expression, known: dict[t.Variable, Any]) -> Any:
        if part.kind == UNKNOWN:  # an editor asks about rules that have mistakes
            return VARIES
        if isinstance(part, t.Const):
            return part.value
        if isinstance(part, t.Local):
            return known.get(part.variable, VARIES)
        if isinstance(part, t.Call) and isinstance(part.target, t.Routine):
            is_plain = all(isinstance(each, t.Const | t.Local) for each in part.arguments)
            return self.routine(part.target) if is_plain else VARIES
        if not (isinstance(part, t.Op) and part.name in _OPERATIONS):
            return VARIES
        values = [self.value(argument, known) for argument in part.arguments]
        # Whatever would go wrong is left to go wrong in play, where it gets its message.
        if any(value is VARIES for value in values) or (
            part.name in ("/", "mod") and not values[1]
        ):
            return VARIES
        found = _OPERATIONS[part.name](*values)
        is_huge = part.kind.is_number and max(abs(found), found.denominator) > limits.NUMBER
        return VARIES if is_huge else found
