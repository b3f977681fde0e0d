"""Writes the value of an expression whose odds are wanted as numbers."""

from __future__ import annotations

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function, Value, as_value, get
from moviesdsl.engine.lower import numbers, text
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.builtins import is_number
from moviesdsl.engine.lower.expressions import Expressions
from moviesdsl.engine.lower.frame import Whole
from moviesdsl.engine.lower.stepping import codec


def result_of(whole: Whole, snippet: str) -> Function:
    """It gives a numerator and a denominator; or for what is no number, two zeros and a text."""
    function, kind = whole.library.ruleset.snippets[snippet]

    def write(b: Builder) -> Value:
        assert function.formula
        b.span = function.span
        found = Expressions(whole, b, {}).exact(function.formula)
        if kind.is_number or kind.family == "percentage":
            return codec.written(b, *numbers.reduced(b, numbers.kept(b, numbers.bounded(b, found))))
        value, one = b.keep(found.top), as_value(1)
        if kind.family == "yes or no":
            return codec.written(b, value, one)
        if kind.family == "face":
            with b.when(is_number(value)):
                b.give(codec.written(b, get(layout.NUMBER, value), one))
        return codec.written(b, as_value(0), as_value(0), b.let(text.show(b, value, kind)))

    return define(whole.library, "result", [], codec.NUMBERS, write)
