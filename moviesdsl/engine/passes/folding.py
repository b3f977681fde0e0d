"""Works out what is known before play, and drops whatever nothing reads.

It is for programs whose failures no one reads either: a FAIL loses its arguments.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple, TypeGuard

from moviesdsl.common import limits
from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.effects import CALLING
from moviesdsl.engine.core.form import FALSE, Apply, Const, Function, Local, Statement, Value, apply
from moviesdsl.engine.core.operations import HAS_ROOM, MAY_BE_LONG, Effect, Op
from moviesdsl.engine.passes.facts import UNKNOWN, Fact, Facts, Known
from moviesdsl.engine.passes.renaming import unrolled

_MOST_LISTED = 256
_ADDED_UNCHECKED = 512  # so many stored numbers cannot overflow 64 bits
_MOST_COMPARED = 8
_MOST_UNROLLED, _MOST_GROWTH = 48, 160  # statements, for a loop and for a function
_COPYING = (Op.SLICE, Op.CONCATENATE, Op.WITH_ENTRY)
_SLOW = {*CALLING, *_COPYING, Op.HAS_ITEM, Op.RANGE, Op.HAS_KEY, Op.ENTRY, Op.PUT_ENTRY}


class Folded(NamedTuple):
    body: list[Statement]
    result: Fact
    work: float  # the most statements that it can run


def fold(
    parameters: list[Local],
    body: list[Statement],
    facts: Facts,
    is_idle: Callable[[Function], bool],
) -> Folded:
    """Folds and prunes a body. `is_idle` says whether a function only gives its result."""
    folding = _Folding(parameters, body, facts)
    body = _Pruning(is_idle).of(folding.block(body, dict.fromkeys(parameters, UNKNOWN)))
    return Folded(body, reduce(Fact.either, folding.results or [UNKNOWN]), folding.work)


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


def _changed(it: Statement) -> Value | None:
    """Gives the local that it sets, or the list that it fills."""
    if type(it) is form.Set or type(it) is form.Each:
        return it.local
    is_filling = type(it) is form.Do and it.value.op in (Op.PUT_ITEM, Op.DELETE_ITEM)
    return it.value.arguments[0] if is_filling and type(it.value) is Apply else None


def _charged(it: Statement | None) -> int | None:
    if type(it) is form.Do and it.value.op is Op.CHARGE and type(it.value.arguments[0]) is Const:
        return int(it.value.arguments[0].value)
    return None


def _is(value: Value | None, op: Op) -> TypeGuard[Apply]:
    return type(value) is Apply and value.op is op


def _filtering(before: Statement | None, loop: form.Each) -> form.Set | None:
    """Finds the push by which a list that is made just before it gets some of its items."""
    if not (type(before) is form.Set and _is(before.value, Op.ROOM)):
        return None
    inside = [*form.statements_in(loop.body)]
    changes = [it for it in inside if _changed(it) in (before.local, loop.local)]
    if len(changes) != 1 or any(type(it) in (form.Each, form.While) for it in inside):
        return None
    (push,) = changes
    if type(push) is form.Set and _is(push.value, Op.PUSH):
        return push if push.value.arguments == [before.local, loop.local] else None
    return None


def _adding_up(loop: form.Each) -> form.Set | None:
    """Finds the statement by which it adds up a field, if that is all it does."""
    only = loop.body[0] if len(loop.body) == 1 else None
    if type(only) is form.Set and _is(only.value, Op.NARROW):
        added = only.value.arguments[0]
        if _is(added, Op.ADD) and added.arguments[0] is only.local:
            return form.Set(None, only.local, added) if _is(added.arguments[1], Op.GET) else None
    return None


def _narrowing(total: Local) -> Statement:
    return form.Set(None, total, apply(Op.NARROW, total))


class _Folding:
    def __init__(self, parameters: list[Local], body: list[Statement], facts: Facts) -> None:
        times = Counter(parameters)
        every = form.statements_in(body)
        times.update(it.local for it in every if type(it) is form.Set or type(it) is form.Each)
        self._set_once: set[Value] = {local for local, count in times.items() if count == 1}
        self._stands_for: dict[Value, Value] = {}
        self._blocks: dict[form.Inlined, form.Inlined] = {}
        self._facts, self._noted = facts, list[tuple[Value, Fact]]()
        self.results: list[Fact] = []
        self.work, self._passes, self._may_grow = 0.0, 1.0, _MOST_GROWTH

    def value(self, value: Value, known: Known) -> Value:
        if type(value) is not Apply:
            return self._stands_for.get(value, value)
        op, arguments = value.op, [self.value(each, known) for each in value.arguments]
        if (op is Op.LIST or op is Op.RANGE) and all(type(each) is Const for each in arguments):
            items = [each.value for each in arguments if type(each) is Const]
            if op is Op.RANGE and items[1] <= _MOST_LISTED:
                return Const([*range(items[0], sum(items))], value.type)
            if op is Op.LIST and not any(
                type(it) is int and abs(it) > limits.NUMBER for it in items
            ):
                return Const(items, value.type)
        if op is Op.HAS_ITEM and all(type(each) is not Apply for each in arguments):
            (among, wanted), (fewest, most, *_) = arguments, self._facts.of(arguments[0], known)
            if fewest == most <= _MOST_COMPARED:
                return reduce(or_, (among.item(n).same(wanted) for n in range(int(most))), FALSE)
        if op is Op.FAIL:
            arguments = []
        value = apply(op, *arguments, type=value.type, detail=value.detail)
        return self._facts.settled(value, known) if type(value) is Apply else value

    def _note(self, local: Value, fact: Fact, known: Known) -> None:
        known[local] = fact
        self._noted.append((local, fact))

    def _widen(self, known: Known, since: int) -> None:
        """Allows for all that has been set since then, of which any or none may have been run."""
        for local, fact in self._noted[since:]:
            known[local] = known[local].either(fact) if local in known else fact

    def block(self, body: list[Statement], known: Known) -> list[Statement]:
        """Folds a block, and brings `known` up to its end."""
        new = list[Statement]()
        waiting = body[::-1]
        while waiting:
            it = waiting.pop()
            self.work += self._passes
            if type(it) is form.While:
                new.append(self._loop(it, known, inf))
                continue
            value = self.value(it.value, known) if it.value else FALSE
            if self.work < inf and any(
                type(each) is Apply and each.op in _SLOW for each in form.parts_of(value)
            ):
                self.work = inf
            if type(it) is form.Set:
                is_fixed = type(value) is Const or value in self._set_once
                if it.local in self._set_once and is_fixed and value.type == it.local.type:
                    self._stands_for[it.local] = value
                    continue
                self._note(it.local, self._facts.of(value, known), known)
                new.append(form.Set(None, it.local, value))
            elif type(it) is form.Do:
                assert type(value) is Apply
                self._do(form.Do(None, value), new, known)
            elif type(it) is form.If:
                new += self._branch(it, value, known)
            elif type(it) is form.Each and type(value) is Const and self._can_unroll(it, value):
                waiting += self._unrolled(it, value)[::-1]
            elif type(it) is form.Each:
                self._each(form.Each(None, it.local, value, it.body), new, known)
            elif type(it) is form.Inlined:
                new.append(block := form.Inlined(None, []))
                self._blocks[it] = block
                since = len(self._noted)
                block.body = self.block(it.body, dict(known))
                self._widen(known, since)
            elif type(it) is form.Leave:
                new.append(form.Leave(None, self._blocks[it.inlined]))
            else:
                self.results += [self._facts.of(value, known)] if it.value else []
                new.append(form.Return(None, value) if it.value else it)
            if _stops(new):
                break
        return new

    def _do(self, step: form.Do, new: list[Statement], known: Known) -> None:
        """Adds it to the block. A charge joins an earlier one, if only pure values lie between."""
        if filled := _changed(step):
            self._note(filled, UNKNOWN, known)
        if (steps := _charged(step)) is None:
            new.append(step)
            return
        for place in reversed(range(len(new))):
            if earlier := _charged(it := new[place]):
                new[place] = form.do(None, Op.CHARGE, earlier + steps)
                return
            if type(it) is not form.Set or (type(it.value) is Apply and it.value.op.effect):
                break
            if any(
                type(part) is Apply and part.detail is layout.STEPS
                for part in form.parts_of(it.value)
            ):
                break
        new += [step] if steps else []

    def _can_unroll(self, loop: form.Each, items: Const) -> bool:
        """Not if it can leave a block around it, since its locals might then be read outside."""
        inside = [*form.statements_in(loop.body)]
        if len(items.value) * len(inside) > min(_MOST_UNROLLED, self._may_grow):
            return False
        if any(type(it) is form.Leave and it.inlined not in inside for it in inside):
            return False
        return all(_changed(it) is not loop.local for it in inside)

    def _unrolled(self, loop: form.Each, items: Const) -> list[Statement]:
        self._may_grow -= len(items.value) * form.size_of(loop.body)
        inside = {_changed(it) for it in form.statements_in(loop.body) if type(it) is not form.Do}
        own = {loop.local, *self._set_once.intersection(inside)}
        after: list[Statement] = []
        if adding := _adding_up(loop):
            loop, after = replace(loop, body=[adding]), [_narrowing(adding.local)]
        body = unrolled(loop, [Const(item, loop.local.type) for item in items.value], own)
        every = [
            it.local for it in form.statements_in(body) if isinstance(it, form.Set | form.Each)
        ]
        self._set_once |= set(every) - inside
        return body + after

    def _each(self, it: form.Each, new: list[Statement], known: Known) -> None:
        among, before = self._facts.of(it.value, known), new[-1] if new else None
        loop = self._loop(it, known, among.high)
        assert type(loop) is form.Each
        loop.count = int(among.low) if among.low == among.high else None
        new.append(loop)
        if before and (push := _filtering(before, loop)):
            self._note(push.local, among._replace(low=0), known)
            assert type(push.value) is Apply and type(before.value) is Apply
            room = before.value.arguments[0]
            is_as_long = _is(room, Op.LENGTH) and room.arguments[0] is loop.value
            if is_as_long or self._facts.of(room, known).low >= among.high:
                push.value.detail = HAS_ROOM
        elif among.high <= _ADDED_UNCHECKED and (adding := _adding_up(loop)):
            loop.body = [adding]
            new.append(_narrowing(adding.local))

    def _loop(self, loop: form.Each | form.While, known: Known, passes: float) -> Statement:
        changes = [(local, it) for it in form.statements_in(loop.body) if (local := _changed(it))]
        changes = [(self._stands_for.get(local, local), it) for local, it in changes]
        unknown = known | {local: UNKNOWN for local, _ in changes}
        inside = dict(known)
        for local, it in changes:
            if local in inside:
                fact = self._facts.of(it.value, unknown) if type(it) is form.Set else UNKNOWN
                inside[local] = inside[local].either(fact)
        since, outer = len(self._noted), self._passes
        self._passes *= max(1, passes)
        if type(loop) is form.Each:
            self._note(loop.local, self._facts.of(loop.value, known).items or UNKNOWN, inside)
            new: Statement = form.Each(None, loop.local, loop.value, self.block(loop.body, inside))
        else:
            new = form.While(None, self.value(loop.value, inside), self.block(loop.body, inside))
        self._passes = outer
        self._widen(known, since)
        return new

    def _branch(self, it: form.If, test: Value, known: Known) -> list[Statement]:
        if type(test) is Const:
            return self.block(it.body if test.value else it.otherwise, known)
        since, ways = len(self._noted), [self._facts.given(test, it, known) for it in (True, False)]
        new = form.If(None, test, self.block(it.body, ways[0]), self.block(it.otherwise, ways[1]))
        if _stops(new.body) or _stops(new.otherwise):
            known |= ways[_stops(new.body)]
        else:
            for local, _ in self._noted[since:]:
                known[local] = reduce(
                    Fact.either, [way[local] for way in ways if local in way] or [UNKNOWN]
                )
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
                it = replace(it, body=self._keep(it.body, is_final))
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
