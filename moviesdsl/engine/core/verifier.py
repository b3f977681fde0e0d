"""Checks that a function is well formed. A failure is a fault of ours, never of the rules."""

from __future__ import annotations

from functools import reduce

from moviesdsl.engine.core.form import (
    PLAIN_TYPES,
    Apply,
    Break,
    Const,
    Do,
    Each,
    Function,
    If,
    Inlined,
    Leave,
    Local,
    Return,
    Set,
    Statement,
    Value,
    While,
)
from moviesdsl.engine.core.operations import Effect, Op
from moviesdsl.engine.core.types import BOOL, NONE, Role, Sort, Type

_MAY_BE_NONE = (Sort.PLAYER, Sort.SPACE, Sort.WORD, Sort.DIE, Sort.RECORD, Sort.NONE)
Ready = set[Local] | None  # the locals that have a value; None where nothing can reach


class Malformed(AssertionError):
    pass


def verify(function: Function) -> None:
    """Types fit, locals are set before they are read, and effects stand only in statements."""
    verifier = _Verifier(function)
    falls_off = verifier.block(function.body, set(function.parameters), None) is not None
    verifier.require(not falls_off or function.gives == NONE, "it can end without a result")


def _fits(found: Type, wanted: Type) -> bool:
    if found.item and found.sort is wanted.sort:
        inside = ((found.items, wanted.items), (found.keys, wanted.keys))
        return all(one == NONE or _fits(one, other) for one, other in inside)
    return found == wanted or (found == NONE and wanted.sort in _MAY_BE_NONE)


def _either(one: Ready, other: Ready) -> Ready:
    return other if one is None else one if other is None else one & other


class _Verifier:
    def __init__(self, function: Function) -> None:
        self.function = function
        self._leaving: dict[Inlined, list[Ready]] = {}

    def require(self, holds: object, complaint: str) -> None:
        if not holds:
            raise Malformed(f"In {self.function.name}, {complaint}.")

    def fit(self, found: Type, wanted: Type, where: str) -> None:
        self.require(_fits(found, wanted), f"{where} needs {wanted} and has {found}")

    def block(self, body: list[Statement], before: set[Local], breaks: list[Ready] | None) -> Ready:
        ready: Ready = set(before)
        for statement in body:
            if ready is not None:
                ready = self.statement(statement, ready, breaks)
        return ready

    def statement(self, it: Statement, ready: set[Local], breaks: list[Ready] | None) -> Ready:
        if it.value is not None:
            self.value(it.value, ready, it if isinstance(it, Set | Do) else None)
        match it:
            case Set():
                self.fit(it.value.type, it.local.type, f"setting {it.local.name}")
                ready.add(it.local)
            case Do() if it.value.op in (Op.FAIL, Op.UNSEEN):
                return None
            case If():
                self.fit(it.value.type, BOOL, "a condition")
                return _either(*(self.block(way, ready, breaks) for way in (it.body, it.otherwise)))
            case Each():
                self.require(it.value.type.sort is Sort.LIST, "a loop goes through no list")
                if it.value.type.items != NONE:
                    self.fit(it.value.type.items, it.local.type, "a loop")
                self.block(it.body, ready | {it.local}, [])
            case While():
                self.fit(it.value.type, BOOL, "a condition")
                self.block(it.body, ready, left := list[Ready]())
                if isinstance(it.value, Const) and it.value.value and not left:
                    return None
            case Inlined():
                self._leaving[it] = []
                return reduce(_either, self._leaving[it], self.block(it.body, ready, None))
            case Leave():
                self.require(it.inlined in self._leaving, "a block is left from outside it")
                self._leaving[it.inlined].append(ready)
                return None
            case Break():
                self.require(breaks is not None, "a break is outside any loop")
                (breaks if breaks is not None else []).append(ready)
                return None
            case Return():
                self.fit(it.value.type if it.value else NONE, self.function.gives, "its result")
                return None
        return ready

    def value(self, value: Value, ready: set[Local], top_of: Set | Do | None = None) -> None:
        if isinstance(value, Local):
            self.require(value in ready, f"{value.name} is read before it is set")
        if not isinstance(value, Apply):
            return
        op, name = value.op, value.op.name.lower()
        self.require(top_of or op.effect is Effect.NONE, f"{name} is inside another value")
        if op is Op.PUSH:
            is_in_place = isinstance(top_of, Set) and top_of.local is value.arguments[0]
            self.require(is_in_place, "a push is not stored where its list was")
        if op is Op.SET:
            self.require(value.detail.role is not Role.FIXED, "a fixed field is set")
        for argument in value.arguments:
            self.value(argument, ready)
        wanted = self.wanted(value)
        self.require(len(wanted) == len(value.arguments), f"{name} has too few or too many")
        for argument, each in zip(value.arguments, wanted, strict=True):
            if isinstance(each, Sort):
                self.require(argument.type.sort in (each, Sort.NONE), f"{name} needs {each}")
            elif each and not (op.takes[-1] == "same" and _fits(each, argument.type)):
                self.fit(argument.type, each, name)

    def wanted(self, value: Apply) -> list[Type | Sort | None]:
        wanted: list[Type | Sort | None] = []
        first, detail = value.arguments[0].type if value.arguments else NONE, value.detail
        for word in value.op.takes:
            if word == "call":
                wanted += [parameter.type for parameter in detail.parameters]
            elif word == "holder":
                if detail.holder is not None:
                    wanted.append(detail.holder)
            elif word == "field":
                wanted.append(detail.type)
            elif word.endswith("*"):
                wanted += [PLAIN_TYPES.get(word[:-1])] * (len(value.arguments) - len(wanted))
            else:
                by_first = {"item": first.items, "key": first.keys, "same": first}
                sorts = {"list": Sort.LIST, "map": Sort.MAP}
                wanted.append(PLAIN_TYPES.get(word) or by_first.get(word) or sorts.get(word))
        return wanted
