"""Finds the fields and locals that can affect the rest of a game, by slicing its functions.

What is only narrated, counted or checked is not relevant. So two positions that differ in nothing
relevant go on alike, unless a rule fails or a limit is reached in one of them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sized
from dataclasses import replace

from moviesdsl.engine.core import form, layout, stepping
from moviesdsl.engine.core.effects import CALLING, reachable
from moviesdsl.engine.core.form import Apply, Function, Local, Statement, Value, parts_of
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.passes.liveness import Live, Liveness, locals_in

_OBSERVED = (stepping.MOVER, stepping.ACTIONS, stepping.WEIGHTS, layout.PLACES)
# A branch that starts by setting one of these is no part of the game: the turn limit's, and the one
# where a strategy stands in for a seat.
_ASIDE = (layout.IS_AT_TURN_LIMIT, stepping.ACTION)


def _is_aside(body: list[Statement]) -> bool:
    first = body[0] if body else None
    return type(first) is form.Do and first.value.op is Op.SET and first.value.detail in _ASIDE


class Relevance:
    def __init__(
        self,
        play: Function,
        wait: Function,
        *giving: Function,
        observed: Iterable[Field] = _OBSERVED,
    ) -> None:
        """What matters is these fields, and the results of these functions."""
        self.fields: set[Field] = set(observed)
        self._locals: dict[Function, set[Local]] = defaultdict(set)
        self._acting, self._giving = {wait}, {*giving}  # those whose effects, or results, matter
        self._called = {play, *giving}  # by a statement that is relevant
        functions, before = reachable([play, *giving]), -1
        while before != (size := self._size()):
            before = size
            for function in functions:
                self._survey(function)

    def _size(self) -> int:
        found: list[Sized] = [self.fields, self._acting, self._giving, self._called]
        return sum(map(len, [*found, *self._locals.values()]))

    def across(self, function: Function) -> dict[Statement, Live]:
        """Gives the relevant locals that are live across each relevant step."""
        sliced = self._sliced(function, function.body)
        return Liveness(sliced, lambda it: locals_in(*self._operands(function, it))).across

    def _survey(self, function: Function) -> None:
        needed, parameters = self._locals[function], set(function.parameters)
        kept = [*form.statements_in(self._sliced(function, function.body))]
        if any(self._acts(it, parameters) for it in kept):
            self._acting.add(function)
        if function not in self._called:
            return
        for it in kept:
            if type(it.value) is Apply and it.value.op in CALLING:
                self._called.add(it.value.detail)
                if type(it) is form.Set and it.local in needed:
                    self._giving.add(it.value.detail)
            for part in (
                part for value in self._operands(function, it) for part in parts_of(value)
            ):
                if type(part) is Local:
                    needed.add(part)
                elif type(part) is Apply and part.op is Op.GET:
                    self.fields.add(part.detail)

    def _acts(self, it: Statement, parameters: set[Local]) -> bool:
        """Whether a function's caller would miss it, whatever becomes of the result."""
        if type(top := it.value) is not Apply:
            return False
        if top.op in CALLING:
            return top.detail in self._acting
        if top.op is Op.SET:
            return top.detail in self.fields
        if top.op.effect is Effect.FILLS:
            return not parameters.isdisjoint(locals_in(*top.arguments[:1]))
        return top.op is Op.UNSEEN or top.op is Op.SEED_BOT

    def _operands(self, function: Function, it: Statement) -> list[Value]:
        top = it.value
        if top is None or (type(it) is form.Return and function not in self._giving):
            return []
        if type(top) is Apply and top.op in CALLING:
            taken = zip(top.detail.parameters, top.arguments, strict=True)
            return [value for local, value in taken if local in self._locals[top.detail]]
        return [top]

    def _is_kept(self, function: Function, step: form.Set | form.Do) -> bool:
        if type(step) is form.Set and step.local in self._locals[function]:
            return True
        if type(top := step.value) is not Apply:
            return False
        return top.op.effect is Effect.FILLS or self._acts(step, set())

    def _sliced(self, function: Function, body: list[Statement]) -> list[Statement]:
        kept: list[Statement] = []
        for it in body:
            if type(it) is form.Set or type(it) is form.Do:
                kept += [it] if self._is_kept(function, it) else []
            elif type(it) is form.If:
                one = [] if _is_aside(it.body) else self._sliced(function, it.body)
                other = self._sliced(function, it.otherwise)
                kept += [form.If(None, it.value, one, other)] if one or other else []
            elif type(it) is form.Each or type(it) is form.While:
                inner = self._sliced(function, it.body)
                if any(
                    type(each) not in (form.If, form.Break) for each in form.statements_in(inner)
                ):
                    kept.append(replace(it, body=inner))
            else:
                kept.append(it)
        return kept
