"""Marks the formulas whose results are worth keeping, and counts changes to what they read.

Bots ask the same of the board again and again, and most turns change little of it. A result holds
while the counts of changes to its formula's fields add up to what they did.
"""

from __future__ import annotations

from moviesdsl.engine.core import form
from moviesdsl.engine.core.effects import Effects, actions_of, fields_read, reachable
from moviesdsl.engine.core.form import Function, Local, do, get, parts_of, select, statements_in
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import INT, Field, Role
from moviesdsl.engine.passes.rewriting import Rewrite, Step
from moviesdsl.engine.passes.secrets import VIEWER

# A back end can give each of these again without running the function.
_REPEATABLE = Effect.CHARGES | Effect.COUNTS | Effect.FAILS | Effect.UNSEEN
_MOST_PARAMETERS = 4
_MOST_COUNTERS = 6


def _has_loop(function: Function) -> bool:
    return any(type(it) in (form.Each, form.While) for it in statements_in(function.body))


class Remember(Rewrite):
    def __init__(self, roots: list[Function]) -> None:
        super().__init__()
        self._effects, self._changes = Effects(), dict[Field, Field]()
        functions = reachable(roots)
        self._looping = set(filter(_has_loop, functions))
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
        changes = [self._changes_to(field) for field in read if field.role is Role.POSITION]
        used = {part for it in statements_in(function.body) for part in parts_of(it.value)}
        places = [
            place for place, each in enumerate(function.parameters) if each in used - {VIEWER}
        ]
        return form.Recalled(changes, places, counters, VIEWER in function.parameters)

    def _changes_to(self, field: Field) -> Field:
        if field not in self._changes:
            self._changes[field] = Field(f"changes_{len(self._changes)}", INT, None, Role.SCRATCH)
        return self._changes[field]

    def step(self, step: Step, top: form.Apply) -> list[form.Statement]:
        if top.op is Op.SET and top.detail in self._changes:
            changes = self._changes[top.detail]
            *holder, new = top.arguments
            kept = Local("new", top.detail.type)
            is_change = select(get(top.detail, *holder).same(kept), 0, 1)
            return [
                form.Set(None, kept, new),
                do(None, Op.SET, get(changes) + is_change, detail=changes),
                do(None, Op.SET, *holder, kept, detail=top.detail),
            ]
        return super().step(step, top)
