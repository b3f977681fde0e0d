"""Exact arithmetic, in plain integers wherever the denominators are known."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import lcm

from moviesdsl.checker import typed as t

_ARITHMETIC = ("+", "-", "*", "/", "total")
_PASSING_THROUGH = ("negate", "abs", "min", "max", "if", "bounded", "remainder")
_LARGEST_DENOMINATOR = 10**9
_DEEPEST = 8


def _any_part(value: t.Expression, test: Callable[[t.Expression], bool]) -> bool:
    """Of the number itself, or of any number that it is made from without being stored first."""
    if test(value):
        return True
    if isinstance(value, t.Op) and value.name in _ARITHMETIC + _PASSING_THROUGH:
        return any(_any_part(part, test) for part in value.arguments)
    return (
        isinstance(value, t.Loop)
        and value.verb in ("sum", "min", "max")
        and _any_part(value.item, test)
    )


def may_be_fraction(value: t.Expression, wholes: set[t.Variable]) -> bool:
    """`wholes` are the variables that may hold a fraction by their kind, but never do."""

    def test(part: t.Expression) -> bool:
        if isinstance(part, t.Const):
            return isinstance(part.value, Fraction)
        if isinstance(part, t.Local):
            return part.kind.exact and part.variable not in wholes
        return isinstance(part, t.Op) and part.name == "/"

    return value.kind.exact and _any_part(value, test)


def may_grow(value: t.Expression) -> bool:
    """Whether it could pass the limit, given that everything stored is within it."""

    def test(part: t.Expression) -> bool:
        is_sum = isinstance(part, t.Loop) and part.verb == "sum"
        return is_sum or (isinstance(part, t.Op) and part.name in _ARITHMETIC)

    return _any_part(value, test)


def denominator(value: t.Expression, wholes: set[t.Variable], depth: int = 0) -> int | None:
    """A whole number that clears its fraction, if one is known before play."""
    if not may_be_fraction(value, wholes):
        return 1
    if isinstance(value, t.Const) and isinstance(value.value, Fraction):
        return value.value.denominator
    if not (isinstance(value, t.Op) and value.name in ("+", "-", "*", "/")) or depth > _DEEPEST:
        return None
    left, right = (denominator(part, wholes, depth + 1) for part in value.arguments)
    if value.name == "/":
        by = value.arguments[1]
        right = (
            by.value
            if isinstance(by, t.Const) and isinstance(by.value, int) and by.value > 0
            else None
        )
    if left is None or right is None:
        return None
    found = lcm(left, right) if value.name in "+-" else left * right
    return found if found <= _LARGEST_DENOMINATOR else None


def numerator(
    value: t.Expression, over: int, wholes: set[t.Variable], code: Callable[[t.Expression], str]
) -> str:
    """Code for `value` times `over`, which is a multiple of its denominator."""
    if isinstance(value, t.Const) and isinstance(value.value, int | Fraction):
        return f"({int(value.value * over)})"
    if not (isinstance(value, t.Op) and may_be_fraction(value, wholes)):
        return code(value) if over == 1 else f"({code(value)} * {over})"
    left, right = value.arguments
    if value.name == "/":
        assert isinstance(right, t.Const) and isinstance(right.value, int)
        return numerator(left, over // right.value, wholes, code)
    on_left = denominator(left, wholes) or 1 if value.name == "*" else over
    on_right = over // on_left if value.name == "*" else over
    return (
        f"({numerator(left, on_left, wholes, code)} {value.name} "
        f"{numerator(right, on_right, wholes, code)})"
    )
