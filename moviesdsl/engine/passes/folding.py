"""Works out what is known before play, and drops whatever nothing reads.

It is for programs whose failures no one reads either: a FAIL loses its arguments.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from moviesdsl.common import limits
from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.form import FALSE, Apply, Const, Function, Local, Statement, Value, apply
from moviesdsl.engine.core.operations import MAY_BE_LONG, Effect, Op
from moviesdsl.engine.core.types import NONE

_NEVER_NONE = (layout.CURRENT, layout.LEFT, layout.ALL_SEATS, layout.PLAYERS, layout.BOARD)
_COPYING = (Op.SLICE, Op.CONCATENATE, Op.WITH_ENTRY)


def fold(
    parameters: list[Local], body: list[Statement], is_idle: Callable[[Function], bool]
) -> list[Statement]:
    """Folds and prunes a body. `is_idle` says whether a function only gives its result."""
    return _Pruning(is_idle).of(_Folding(parameters, body).block(body, set()))


def _stops(body: list[Statement]) -> bool:
    last = body[-1] if body else None
    if type(last) is form.Do:
        return last.value.op is Op.FAIL or last.value.op is Op.UNSEEN
    return type(last) in (form.Return, form.Break, form.Leave)


def _may_be_held(value: Value) -> bool:
    """Whether it is a copy, which counts towards the limit on what is held even if unread."""
    if type(value) is not Apply:
        return False
    is_text = value.op is Op.JOIN or value.op is Op.JOIN_ALL
    return value.op in _COPYING or (is_text and value.detail is MAY_BE_LONG)


def _is_never_none(value: Value) -> bool:
    """Whether it is never none; or if it is a list, whether none of its items is."""
    if type(value) is not Apply:
        return False
    is_got = value.op is Op.GET and value.detail in _NEVER_NONE
    return is_got or value.op is Op.NEIGHBOURS or value.op is Op.NEW


class _Folding:
    def __init__(self, parameters: list[Local], body: list[Statement]) -> None:
        times = Counter(parameters)
        every = form.statements_in(body)
        times.update(it.local for it in every if type(it) is form.Set or type(it) is form.Each)
        self._set_once: set[Value] = {local for local, count in times.items() if count == 1}
        self._stands_for: dict[Value, Value] = {}
        self._blocks: dict[form.Inlined, form.Inlined] = {}

    def value(self, value: Value, present: set[Value]) -> Value:
        if type(value) is not Apply:
            return self._stands_for.get(value, value)
        op, arguments = value.op, [self.value(each, present) for each in value.arguments]
        if op is Op.SAME and type(arguments[1]) is Const and arguments[1].value is None:
            if arguments[0] in present:
                return FALSE
        if op is Op.LIST and all(type(each) is Const for each in arguments):
            known = [each.value for each in arguments if type(each) is Const]
            if not any(type(each) is int and abs(each) > limits.NUMBER for each in known):
                return Const(known, value.type)
        if op is Op.FAIL:
            arguments = []
        return apply(op, *arguments, type=value.type, detail=value.detail)

    def block(self, body: list[Statement], known: set[Value]) -> list[Statement]:
        """Folds a block. `known` are locals that are not none, or lists with no none in them."""
        new, present = list[Statement](), set(known)
        for it in body:
            value = self.value(it.value, present) if it.value else FALSE
            if type(it) is form.Set:
                if it.local in self._set_once:
                    is_fixed = type(value) is Const or value in self._set_once
                    if is_fixed and value.type == it.local.type:
                        self._stands_for[it.local] = value
                        continue
                    if _is_never_none(value):
                        present.add(it.local)
                new.append(form.Set(None, it.local, value))
            elif type(it) is form.Do:
                assert type(value) is Apply
                charge = value.arguments[0] if value.op is Op.CHARGE else None
                if not (type(charge) is Const and charge.value == 0):
                    new.append(form.Do(None, value))
            elif type(it) is form.If:
                new += self._branch(it, value, present)
            elif type(it) is form.Each:
                is_whole = it.local in self._set_once and (
                    value in present or _is_never_none(value)
                )
                inner = self.block(it.body, present | {it.local} if is_whole else present)
                new.append(form.Each(None, it.local, value, inner))
            elif type(it) is form.While:
                new.append(form.While(None, value, self.block(it.body, present)))
            elif type(it) is form.Inlined:
                new.append(block := self._blocks.setdefault(it, form.Inlined(None, [])))
                block.body = self.block(it.body, present)
            elif type(it) is form.Leave:
                new.append(form.Leave(None, self._blocks[it.inlined]))
            else:
                new.append(form.Return(None, value) if it.value else it)
            if _stops(new):
                break
        return new

    def _branch(self, it: form.If, test: Value, present: set[Value]) -> list[Statement]:
        if type(test) is Const:
            return self.block(it.body if test.value else it.otherwise, present)
        new = form.If(None, test, self.block(it.body, present), self.block(it.otherwise, present))
        if type(test) is Apply and test.op is Op.SAME and _stops(new.body):
            tested, against = test.arguments
            if tested in self._set_once and against.type == NONE:
                present.add(tested)
        return [new]


class _Pruning:
    """A local is needed if something with an effect, or something needed, reads it."""

    def __init__(self, is_idle: Callable[[Function], bool]) -> None:
        self._is_idle = is_idle
        self._needed: set[Value] = set()
        self._kept: set[Value | None] = set()  # the values whose locals are among those

    def of(self, body: list[Statement]) -> list[Statement]:
        while True:
            count = len(self._needed)
            self._keep(body, is_final=False)
            if count == len(self._needed):
                return self._keep(body, is_final=True)

    def _has_effect(self, value: Value) -> bool:
        if type(value) is not Apply:
            return False
        if value.op.effect is Effect.NONE:
            return any(map(_may_be_held, form.parts_of(value)))
        return not (value.op is Op.CALL and self._is_idle(value.detail))

    def _keep(self, body: list[Statement], is_final: bool) -> list[Statement]:
        """Keeps what is needed, from the last to the first, so that most is settled in one go."""
        kept: list[Statement] = []
        for it in reversed(body):
            if type(it) is form.Set or type(it) is form.Do:
                is_needed = type(it) is form.Set and it.local in self._needed
                if not (is_needed or self._has_effect(it.value)):
                    continue
            elif type(it) is form.If:
                ways = self._keep(it.body, is_final), self._keep(it.otherwise, is_final)
                it = form.If(None, it.value, *ways)
                if not (it.body or it.otherwise):
                    continue
            elif type(it) is form.Each:
                it = form.Each(None, it.local, it.value, self._keep(it.body, is_final))
                if not it.body:
                    continue
            elif type(it) is form.While:
                it = form.While(None, it.value, self._keep(it.body, is_final))
            elif type(it) is form.Inlined:
                inner = self._keep(it.body, is_final)
                it.body = inner if is_final else it.body
            if not is_final and it.value not in self._kept:
                self._kept.add(it.value)
                self._needed.update(part for part in form.parts_of(it.value) if type(part) is Local)
            kept.append(it)
        return kept[::-1]
