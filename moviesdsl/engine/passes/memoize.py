"""Marks the formulas whose results are worth keeping.

Bots ask the same of the board again and again, and most turns change little of it. A result holds
until one of the fields that its formula reads has changed.
"""

from __future__ import annotations

from moviesdsl.engine.core import form
from moviesdsl.engine.core.effects import Effects, actions_of, fields_read, has_loop, reachable
from moviesdsl.engine.core.form import Function, parts_of, statements_in
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import Role
from moviesdsl.engine.passes.rewriting import Rewrite
from moviesdsl.engine.passes.secrets import VIEWER

# A back end can give each of these again without running the function.
_REPEATABLE = Effect.CHARGES | Effect.COUNTS | Effect.FAILS | Effect.UNSEEN
_MOST_PARAMETERS = 4
_MOST_COUNTERS = 6


class Remember(Rewrite):
    def __init__(self, roots: list[Function]) -> None:
        super().__init__()
        self._effects = Effects()
        functions = reachable(roots)
        self._looping = set(filter(has_loop, functions))
        for function in functions:
            self(function).recalled = self._keeping(function) if function.is_formula else None

    def _keeping(self, function: Function) -> form.Recalled | None:
        if self._effects.of(function) & ~_REPEATABLE or len(function.parameters) > _MOST_PARAMETERS:
            return None
        if function.gives.holds_records:  # each must be a new one, since it may be changed
            return None
        inside = reachable([function])
        actions = (action for each in inside for action in actions_of(each))
        counters = sorted({action.detail for action in actions if action.op is Op.COUNT})
        if self._looping.isdisjoint(inside) or len(counters) > _MOST_COUNTERS:
            return None
        read = sorted(fields_read(function), key=lambda field: field.attribute)
        changing = [field for field in read if field.role is Role.POSITION]
        used = {part for it in statements_in(function.body) for part in parts_of(it.value)}
        places = [
            place for place, each in enumerate(function.parameters) if each in used - {VIEWER}
        ]
        return form.Recalled(changing, places, counters, VIEWER in function.parameters)
