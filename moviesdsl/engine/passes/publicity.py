"""Finds the locals that anyone may be shown, as they rest on nothing hidden.

It is a taint analysis that allows for branches. Open state is never tainted, since all can see it.
"""

from __future__ import annotations

from collections.abc import Mapping

from moviesdsl.engine.core import form
from moviesdsl.engine.core.effects import CALLING, actions_of
from moviesdsl.engine.core.form import Apply, Function, Local, Statement, Value
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.stepping import Disclosure
from moviesdsl.engine.core.types import Field, Sort


class Publicity:
    def __init__(self, play: Function, events: Mapping[Function, Disclosure]) -> None:
        """`events` are the functions that ask or throw, and that it does not look into."""
        self._events, self._tainted = events, set[Local | Field]()
        self._telling = {function for function, it in events.items() if not it.is_open}
        self._in_secret = set[Function]()  # those that a secret has decided to call
        self.functions = [play]
        for function in self.functions:
            callees = (it.detail for it in actions_of(function) if it.op in CALLING)
            self.functions += [
                f for f in dict.fromkeys(callees) if f not in (*events, *self.functions)
            ]
        before = -1
        while before != (size := len(self._tainted) + len(self._telling) + len(self._in_secret)):
            before = size
            for function in self.functions:
                self._survey(function, function.body, function in self._in_secret, False)

    def is_public(self, local: Local) -> bool:
        """None is, if a secret can decide whether a question is asked: its place would tell."""
        if any(self._events[it].is_question for it in self._in_secret & self._events.keys()):
            return False
        has_secrets = bool(self._tainted)
        return local not in self._tainted and not (has_secrets and local.type.holds_records)

    def _reads_hidden(self, value: Value) -> bool:
        if type(value) is not Apply or (value.op is Op.LENGTH and _is_hidden(value.arguments[0])):
            return False
        is_told = value.op in CALLING and value.detail in self._telling
        is_told |= value.op is Op.GET and value.detail in self._tainted
        return is_told or _is_hidden(value) or any(map(self._reads_hidden, value.arguments))

    def _is_tainted(self, value: Value) -> bool:
        if type(value) is Apply and value.op in CALLING and value.detail in self._events:
            event = self._events[value.detail]
            if event.is_question or not event.is_open:
                return not event.is_open
        return self._reads_hidden(value) or not self._tainted.isdisjoint(form.parts_of(value))

    def _survey(
        self, function: Function, body: list[Statement], is_led: bool, may_leave: bool
    ) -> bool:
        """Gives whether a secret may have had it leave early, and so decides all that follows."""
        for it in body:
            is_secret, value = is_led or may_leave, it.value
            if value is not None and self._reads_hidden(value):
                self._telling.add(function)
            is_tainted = is_secret or (value is not None and self._is_tainted(value))
            if type(it) is form.Set or type(it) is form.Each:
                self._tainted |= {it.local} if is_tainted else set()
            if type(it) is form.If:
                ways = [
                    self._survey(function, way, is_tainted, may_leave)
                    for way in (it.body, it.otherwise)
                ]
                may_leave = any(ways)
            elif type(it) is form.Each or type(it) is form.While:
                may_leave = self._survey(function, it.body, is_tainted, may_leave)
                may_leave = may_leave and self._survey(function, it.body, True, True)
            elif type(it) is form.Return or type(it) is form.Break:
                may_leave |= is_led
            elif type(value) is Apply and value.op in CALLING:
                self._in_secret |= {value.detail} if is_secret else set()
                taken = zip(value.detail.parameters, value.arguments, strict=True)
                self._tainted |= {local for local, given in taken if self._is_tainted(given)}
            elif type(value) is Apply and value.op is Op.SET and value.detail.holder is Sort.RECORD:
                self._tainted |= {value.detail} if is_tainted else set()
            elif type(value) is Apply and value.op.effect is Effect.FILLS and is_tainted:
                self._tainted |= {each for each in value.arguments[:1] if type(each) is Local}
        return may_leave


def _is_hidden(value: Value) -> bool:
    if type(value) is not Apply or value.op is not Op.GET:
        return False
    return value.detail.seen_by is not None or value.detail.cards is not None
