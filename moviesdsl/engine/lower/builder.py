"""Writes the statements of a core function, and makes helpers: one function for each type."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.core import form, layout
from moviesdsl.engine.core.form import Function, Local, Operand, Problem, Value, as_value
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import NONE, Field, Type, list_of
from moviesdsl.engine.lower.library import Library

GIVEN_NONE = Problem(
    "This is given none, and needs something.", "Check first with `if ... != none`."
)


class Builder:
    def __init__(self, library: Library, gives: Type = NONE) -> None:
        self.library, self.gives = library, gives
        self.span: Span | None = None
        self.body: list[form.Statement] = []
        self.depth = self.loops = 0  # how far in the next statement is

    def let(self, value: Operand, name: str = "t", type: Type | None = None) -> Local:
        value = as_value(value)
        local = Local(name, type or value.type)
        self.body.append(form.Set(self.span, local, value))
        return local

    def keep(self, value: Value) -> Value:
        """Makes a value ready to be used more than once."""
        return self.let(value) if type(value) is form.Apply else value

    def assign(self, local: Local, value: Operand) -> None:
        self.body.append(form.Set(self.span, local, as_value(value)))

    def do(self, op: Op, *arguments: Operand, detail: Any = None) -> None:
        self.body.append(form.do(self.span, op, *arguments, detail=detail))

    def set(self, field: Field, *holder_and_value: Operand) -> None:
        self.do(Op.SET, *holder_and_value, detail=field)

    def call(self, function: Function, *arguments: Operand) -> Value:
        call = form.Apply(Op.CALL, [*map(as_value, arguments)], function.gives, function)
        if function.gives != NONE:
            return self.let(call)
        self.body.append(form.Do(self.span, call))
        return form.blank(NONE)

    def new_list(self, item: Type, room: Operand = 0, name: str = "found") -> Local:
        return self.let(form.apply(Op.ROOM, room, type=list_of(item)), name)

    def push(self, items: Local, item: Operand) -> None:
        self.assign(items, form.apply(Op.PUSH, items, item))

    def charge(self, steps: Operand) -> None:
        steps = as_value(steps)
        if not (isinstance(steps, form.Const) and steps.value == 0):
            self.do(Op.CHARGE, steps)

    def fail_if(self, condition: Value, problem: Problem, *arguments: Operand) -> None:
        with self.when(condition):
            self.do(Op.FAIL, *arguments, detail=problem)

    def present(self, value: Value, problem: Problem = GIVEN_NONE) -> Value:
        value = self.keep(value)
        self.fail_if(value.same(None), problem)
        return value

    def give(self, value: Operand | None = None) -> None:
        self.body.append(form.Return(self.span, None if value is None else as_value(value)))

    def give_if(self, condition: Value, value: Operand | None = None) -> None:
        with self.when(condition):
            self.give(value)

    def give_up(self) -> None:
        """Returns a blank, where no one is going to look at the result."""
        self.give(None if self.gives == NONE else form.blank(self.gives))

    def leave_if(self, condition: Value) -> None:
        with self.when(condition):
            self.body.append(form.Break(self.span))

    # ---- Blocks

    @contextmanager
    def into(self, body: list[form.Statement], loops: int = 0) -> Iterator[list[form.Statement]]:
        outer, self.body = self.body, body
        self.depth, self.loops = self.depth + 1, self.loops + loops
        yield body
        self.body, self.depth, self.loops = outer, self.depth - 1, self.loops - loops

    def branch(self, condition: Value) -> form.If:
        self.body.append(statement := form.If(self.span, condition, [], []))
        return statement

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        if isinstance(condition, form.Const):
            body = self.body if condition.value else []
        else:
            body = self.branch(condition).body
        with self.into(body):
            yield

    @contextmanager
    def each(self, items: Value, local: Local | None = None) -> Iterator[Local]:
        local = local or Local("item", items.type.items)
        self.body.append(loop := form.Each(self.span, local, items, []))
        with self.into(loop.body, loops=1):
            yield local

    @contextmanager
    def each_holder(self, field: Field) -> Iterator[list[Value]]:
        """Goes through the field's holders: once, with none, for a field of the table."""
        if field.holder:
            with self.each(form.get(layout.HOLDERS[field.holder])) as holder:
                yield [holder]
        else:
            yield []

    @contextmanager
    def repeat(self, condition: Operand = True) -> Iterator[None]:
        self.body.append(loop := form.While(self.span, as_value(condition), []))
        with self.into(loop.body, loops=1):
            yield

    @contextmanager
    def counting(self, stop: Operand, start: Operand = 0) -> Iterator[Local]:
        stop, place = self.keep(as_value(stop)), self.let(start, "place")
        with self.repeat(place < stop):
            yield place
            self.assign(place, place + 1)


Write = Callable[..., Operand]


def define(
    library: Library, name: str, parameters: Sequence[Local], gives: Type, write: Write
) -> Function:
    """Makes a function. `write` takes a builder and the parameters, and may give the result."""

    def make_body() -> list[form.Statement]:
        b = Builder(library, gives)
        if (result := write(b, *parameters)) is not None:
            b.give(result)
        return b.body

    return Function(name, [*parameters], gives, make_body)


P = ParamSpec("P")


def helper(
    gives: Type | int,
) -> Callable[
    [Callable[Concatenate[Builder, P], Operand]], Callable[Concatenate[Builder, P], Value]
]:
    """Calling what this decorates writes a call to a function that is made once for each type.

    It gives that type, or the type of its argument in that place. Arguments that are not values
    are known before play, and each different one makes a function of its own.
    """

    def decorate(write: Write) -> Callable[..., Value]:
        names = write.__code__.co_varnames[1 : write.__code__.co_argcount]

        @wraps(write)
        def call(b: Builder, *arguments: Any) -> Value:
            key = (write, *(each.type if isinstance(each, Value) else each for each in arguments))
            if key not in b.library.helpers:
                given = [
                    Local(name, each.type) if isinstance(each, Value) else each
                    for name, each in zip(names, arguments, strict=True)
                ]
                b.library.helpers[key] = define(
                    b.library,
                    write.__name__.strip("_"),
                    [each for each in given if isinstance(each, Local)],
                    gives if isinstance(gives, Type) else arguments[gives].type,
                    lambda inner, *_: write(inner, *given),
                )
            values = [each for each in arguments if isinstance(each, Value)]
            return b.call(b.library.helpers[key], *values)

        return call

    return decorate


def widened(b: Builder, value: Value, type: Type) -> Value:
    """Gives `none`, or an empty list, as one of that type."""
    if value.type == type:
        return value
    if isinstance(value, form.Const):
        return form.Const(value.value, type)
    return b.let(value, type=type)
