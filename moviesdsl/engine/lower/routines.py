"""Whole functions: rules and hooks, and formulas with their modifiers."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Span
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function, Value, get
from moviesdsl.engine.core.module import Cause, Ingredient, Subject
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import NONE, Type
from moviesdsl.engine.lower import numbers
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.frame import Whole, bound, parameters_of
from moviesdsl.engine.lower.hooks import Callee
from moviesdsl.engine.lower.numbers import Ratio
from moviesdsl.engine.lower.secret_analysis import is_hidden
from moviesdsl.engine.lower.statements import Statements
from moviesdsl.engine.lower.text import TOO_DEEP
from moviesdsl.language.checker import typed as t
from moviesdsl.language.checker.coercion import unstored

_FINEST_SHARED = 10_000  # a denominator that many modifiers have multiplied is better worked out


def _gives(whole: Whole, callee: Callee) -> Type:
    if isinstance(callee, t.Routine):
        return whole.library.type_of(callee.kind)
    given = callee.result or callee.formula
    return whole.library.type_of(given.kind) if given else NONE


def subject_of(routine: t.Routine) -> Subject:
    parameters = [(each.name, each.kind) for each in routine.parameters]
    return Subject(routine.name, routine.sort, routine.kind, parameters, routine.span)


def is_figure(value: t.Expression | None) -> bool:
    """Whether it is just a number from a formula, so that a receipt explains it."""
    value = value and unstored(value)
    return isinstance(value, t.Call) and value.kind.is_number and not value.may_act


def lower_callee(
    whole: Whole, callee: Callee, is_strategy: bool = False, is_charged: bool = True
) -> Function:
    def write(b: Builder, *given: Value) -> None:
        b.span = callee.span
        frame = Statements(whole, b, bound(callee.parameters, given))
        if is_charged:
            b.charge(whole.charges.on_entry(callee))
        if isinstance(callee, t.Routine):
            _Formula(frame, callee).write(given)
        else:
            frame.function(callee, is_strategy)

    parameters = parameters_of(whole.library, callee.parameters)
    function = define(whole.library, callee.name, parameters, _gives(whole, callee), write)
    function.is_formula = isinstance(callee, t.Routine)
    return (
        _counting_depth(whole, function, callee) if callee in whole.charges.recursive else function
    )


def _counting_depth(whole: Whole, function: Function, callee: Callee) -> Function:
    def write(b: Builder, *given: Value) -> Value | None:
        b.span = callee.span
        b.set(layout.DEPTH, get(layout.DEPTH) + 1)
        b.fail_if(get(layout.DEPTH) > limits.NESTED_CALLS, TOO_DEEP)
        result = b.call(function, *given)
        b.set(layout.DEPTH, get(layout.DEPTH) - 1)
        return None if function.gives == NONE else result

    parameters = parameters_of(whole.library, callee.parameters)
    return define(whole.library, f"nested {function.name}", parameters, function.gives, write)


class _Formula:
    """The chain is exact, then rounds down once, and a cost never goes below zero."""

    def __init__(self, frame: Statements, routine: t.Routine) -> None:
        self.frame, self.routine, self.b = frame, routine, frame.b

    def write(self, given: tuple[Value, ...]) -> None:
        frame, routine, b = self.frame, self.routine, self.b
        assert routine.body
        sources = frame.shadows.of(routine.parameters)
        b.do(Op.OPEN_RECEIPT, sources, *given, detail=subject_of(routine))
        if formula := routine.body.formula:
            running = self._step("", formula.span, formula)
        else:
            running = Ratio(
                b.call(lower_callee(frame.whole, routine.body, is_charged=False), *given)
            )
            b.do(Op.NOTE_STEP, *running, detail=self._cause("", routine.span, *routine.body.body))
        for modifier in routine.modifiers:
            frame.variables[routine.running] = running
            if frame.whole.flows.has_shadow(routine.running):
                frame.shadows.assign(routine.running, get(layout.READS))
            running = self._modified(running, modifier)
        result = numbers.rounded(running)
        result = b.keep(numbers.greater(b, result, 0) if routine.sort == "cost" else result)
        b.do(Op.CLOSE_RECEIPT, result)
        b.give(result)

    def _step(self, name: str, span: Span, value: t.Expression) -> Ratio:
        b, b.span = self.b, span
        found = self.frame.exact(value)
        if value.kind.is_number and numbers.may_grow(value):
            found = numbers.bounded(b, found) if self.routine.modifiers else self._last(found)
        found = numbers.kept(b, found)
        b.do(Op.NOTE_STEP, *found, detail=self._cause(name, span, value))
        return found

    def _cause(self, name: str, span: Span, *parts: t.Part) -> Cause:
        parameters, fields = self.routine.parameters, self.frame.whole.library.fields
        found = []
        for read in (it for it in t.walk(*parts) if isinstance(it, t.Read)):
            owner, field = read.owner, read.field
            if field.span is None or is_hidden(field):
                continue
            if owner is None:
                found.append(Ingredient(None, fields[field]))
            elif isinstance(owner, t.Local) and owner.variable in parameters:
                found.append(Ingredient(parameters.index(owner.variable), fields[field]))
        return Cause(name, span, tuple(dict.fromkeys(found)))

    def _last(self, number: Ratio) -> Ratio:
        """Checks only the rounded number against the limit, since nothing follows."""
        number = numbers.kept(self.b, number)
        numbers.bounded(self.b, Ratio(numbers.rounded(number)))
        return number

    def _modified(self, running: Ratio, modifier: t.Modifier) -> Ratio:
        def changed() -> Ratio:
            self.b.do(Op.COUNT, detail=self.frame.whole.hooks.modifier_counters[modifier])
            return self._step(modifier.name, modifier.span, modifier.value)

        if modifier.condition is None:
            return changed()
        self.b.span = modifier.condition.span
        applies = self.frame.value(modifier.condition)
        found = self.frame.either(applies, self.routine.kind, changed, lambda: running)
        if (found.known_over or 0) > _FINEST_SHARED:
            return numbers.reduced(self.b, Ratio(found.top, self.b.let(found.over)))
        return found
