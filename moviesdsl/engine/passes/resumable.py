"""Lets a game stop in the middle of any rule, with all that it needs to go on in the table.

To stop, each function that is under way saves its live locals in fields, and returns. To go on,
each is called again, takes them back, and skips to the call that it was in. Binaryen's Asyncify
does the same to WebAssembly.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import groupby

from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.effects import CALLING, actions_of, reachable
from moviesdsl.engine.core.form import (
    Apply,
    Function,
    Local,
    Statement,
    Value,
    apply,
    as_value,
    blank,
    do,
    get,
    select,
    statements_in,
)
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import IS_SUSPENDED, SavedFrame, ShownFrame
from moviesdsl.engine.core.types import BOOL, INT, NONE, Field, list_of
from moviesdsl.engine.passes.liveness import Live, Liveness
from moviesdsl.engine.passes.rewriting import Rewrite, Step, doing


def _callees(function: Function) -> list[Function]:
    return [action.detail for action in actions_of(function) if action.op in CALLING]


def _leading_to(wait: Function, play: Function) -> list[Function]:
    """Finds the functions that the game can stop in."""
    callees = {function: _callees(function) for function in reachable([play])}
    found = {wait}
    while more := [f for f in callees if f not in found and not found.isdisjoint(callees[f])]:
        found.update(more)
    return [function for function in callees if function in found]


def _sites(body: list[Statement], stopping: set[Function]) -> list[Statement]:
    """Finds the calls at which it can stop, in the order that they are written."""
    return [
        it
        for it in statements_in(body)
        if type(it.value) is Apply and it.value.op in CALLING and it.value.detail in stopping
    ]


def _saved_as(local: Local, name: str) -> str:
    return name + layout.SAVED_SHADOW if local.name.startswith(layout.SHADOW_OF) else name


class CountLoops(Rewrite):
    """Gives each loop that can stop a local for its place, since that has to be saved."""

    def __init__(self, play: Function, wait: Function) -> None:
        super().__init__()
        self._stopping = {*map(self, _leading_to(wait, play))}

    def block(self, body: list[Statement]) -> list[Statement]:
        new: list[Statement] = []
        for it in super().block(body):
            if type(it) is form.Each and _sites(it.body, self._stopping):
                items, place = Local("items", it.value.type), Local("place", INT)
                start: list[Statement] = [
                    form.Set(it.span, it.local, apply(Op.ITEM, items, place, type=it.local.type)),
                    form.Set(it.span, place, place + 1),
                ]
                new += [form.Set(it.span, items, it.value), form.Set(it.span, place, as_value(0))]
                new.append(form.While(None, place < items.length, start + it.body))
            else:
                new.append(it)
        return new


class Resumable(Rewrite):
    """It is for functions that have been through `CountLoops`."""

    def __init__(
        self,
        play: Function,
        wait: Function,
        relevant: Callable[[Function], dict[Statement, Live]],
        prefix: str = "saved",
    ) -> None:
        """The names of its fields start with `prefix`."""
        super().__init__()
        functions = _leading_to(wait, play)
        stopping = set(functions)
        self._frames = {
            function: _Frame(function, f"{prefix}_{number}", stopping)
            for number, function in enumerate(functions)
            if function is not wait
        }
        self.saved = [frame.saved(relevant(function)) for function, frame in self._frames.items()]

    def shown(
        self, functions: list[Function], is_public: Callable[[Local], bool]
    ) -> list[ShownFrame]:
        saved = dict(zip(self._frames, self.saved, strict=True))
        found = (self._frames[it].shown(saved[it], is_public) for it in functions if it in saved)
        return [frame for frame in found if frame]

    def body(self, function: Function) -> list[Statement]:
        frame = self._frames.get(function)
        return self.block(frame.body() if frame else function.body)


class _Frame:
    """Rewrites one function. The local `at` is the site that it is skipping to, or else 0."""

    def __init__(self, function: Function, prefix: str, stopping: set[Function]) -> None:
        self._function, self._stopping = function, stopping
        self._numbers = {it: n for n, it in enumerate(_sites(function.body, stopping), 1)}
        self._live = Liveness(function.body).across
        self._is_stack = function in reachable(f for f in _callees(function) if f in stopping)
        self._at = Local("at", INT)
        every = frozenset[Local]().union(*(self._live[site] for site in self._numbers))
        self._fields = {
            local: Field(
                _saved_as(local, f"{prefix}_{n}"),
                list_of(local.type) if self._is_stack else local.type,
            )
            for n, local in enumerate([self._at, *self._in_order(every)])
        }

    def _in_order(self, locals: Live) -> list[Local]:
        """Sorts them as they are written, so that a key is the same in every process."""
        steps = statements_in(self._function.body)
        written = [it.local for it in steps if type(it) is form.Set or type(it) is form.Each]
        return [it for it in dict.fromkeys([*self._function.parameters, *written]) if it in locals]

    def saved(self, relevant: dict[Statement, Live]) -> SavedFrame:
        site, *fields = self._fields.values()
        by_site = [
            [field for local, field in self._fields.items() if local in relevant.get(it, ())]
            for it in self._numbers
        ]
        return SavedFrame(site, fields, by_site)

    def shown(self, saved: SavedFrame, is_public: Callable[[Local], bool]) -> ShownFrame | None:
        if self._is_stack or not is_public(self._at):
            return None
        locals = [
            (local.name, field, sites)
            for local, field in self._fields.items()
            if (sites := [n for n, fields in enumerate(saved.relevant, 1) if field in fields])
            if is_public(local)
        ]
        count = len(self._numbers)
        return ShownFrame(self._function.name, saved.site, count if count > 1 else 0, locals)

    def body(self) -> list[Statement]:
        site = get(self._fields[self._at])
        restore = [it for local, field in self._fields.items() for it in self._taken(local, field)]
        body = [
            form.If(None, (site.length if self._is_stack else site) > 0, restore, []),
            *self._block(self._function.body),
            self._leaving(),
        ]
        # What is skipped sets nothing, but a back end cannot tell that it is then never read.
        unset = Liveness(body).at_start - set(self._function.parameters)
        locals = [self._at, *self._in_order(unset)]
        return [*(form.Set(None, local, blank(local.type)) for local in locals), *body]

    def _leaving(self) -> Statement:
        gives = self._function.gives
        return form.Return(None, None if gives == NONE else blank(gives))

    def _taken(self, local: Local, field: Field) -> list[Statement]:
        value, left = get(field), as_value(blank(field.type))
        if self._is_stack:
            value, left = value.item(value.length - 1), apply(Op.SLICE, value, 0, value.length - 1)
        return [form.Set(None, local, value), do(None, Op.SET, left, detail=field)]

    def _saving(self, site: Statement) -> list[Statement]:
        values: dict[Local, Value] = {local: local for local in self._live[site]}
        values[self._at] = as_value(self._numbers[site])
        saving: list[Statement] = []
        for local, field in self._fields.items():
            value = values.get(local)
            if self._is_stack:
                one = apply(Op.LIST, value or blank(local.type), type=field.type)
                value = apply(Op.CONCATENATE, get(field), one, type=field.type)
            saving += [do(None, Op.SET, value, detail=field)] if value else []
        return [*saving, self._leaving()]

    # ---- Skipping

    def _is_inside(self, body: list[Statement]) -> Value:
        """Whether the site that it is skipping to is among these."""
        numbers = [self._numbers[site] for site in _sites(body, self._stopping)]
        return apply(Op.WITHIN, self._at, numbers[0], numbers[-1]) if numbers else form.FALSE

    def _block(self, body: list[Statement]) -> list[Statement]:
        can_stop = {it for it in body if _sites([it], self._stopping)}
        end = max((place + 1 for place, it in enumerate(body) if it in can_stop), default=0)
        new: list[Statement] = []
        for stops, run in groupby(body[:end], can_stop.__contains__):
            if stops:
                new += [each for it in run for each in self._statement(it)]
            else:
                new.append(form.If(None, self._at.same(0), [*run], []))
        return new + body[end:]

    def _statement(self, it: Statement) -> list[Statement]:
        assert it.value
        if_running = partial(select, self._at.same(0))
        if type(it) is form.While:
            is_on = if_running(it.value, self._is_inside(it.body))
            return [form.While(it.span, is_on, self._block(it.body))]
        if type(it) is form.If:
            # One after the other, since Python allows only so many blocks within blocks.
            first, second = Local("is_so", BOOL), Local("is_not", BOOL)
            ways = (first, it.body), (second, it.otherwise)
            return [
                form.Set(it.span, first, if_running(it.value, self._is_inside(it.body))),
                form.Set(it.span, second, if_running(~first, self._is_inside(it.otherwise))),
                *(form.If(it.span, test, self._block(way), []) for test, way in ways if way),
            ]
        assert isinstance(it, form.Set | form.Do) and isinstance(it.value, Apply)
        return [
            form.If(None, self._at.same(0) | self._is_inside([it]), self._call(it, it.value), [])
        ]

    def _call(self, step: Step, call: Apply) -> list[Statement]:
        given = [
            select(self._at.same(0), each, blank(each.type)) if type(each) is Apply else each
            for each in call.arguments
        ]
        return [
            doing(step, Apply(call.op, given, call.type, call.detail)),
            form.If(None, get(IS_SUSPENDED), self._saving(step), []),
            form.Set(None, self._at, as_value(0)),
        ]
