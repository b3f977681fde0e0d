"""Exact arithmetic. A fraction is two whole numbers, and one known before play costs nothing."""

from __future__ import annotations

from math import lcm
from typing import NamedTuple

from moviesdsl.common import limits
from moviesdsl.engine.core.form import Const, Operand, Problem, Value, apply, as_value, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.language.checker import typed as t

_FINEST_FRACTION = 2**512
_TOO_LARGE = Problem(
    f"This number has grown past the limit of {limits.NUMBER:,}.",
    "Check that it is not being multiplied again and again.",
)
_BY_ZERO = Problem("This divides by zero.", "Check with `if` first that the number is not 0.")
_ARITHMETIC = ("+", "-", "*", "/", "total")
_PASSING_THROUGH = ("negate", "abs", "min", "max", "if", "remainder")


class Ratio(NamedTuple):
    """Any value. One that is no fraction is over 1."""

    top: Value
    over: Value = Const(1, INT)  # above 0

    @property
    def known_over(self) -> int | None:
        return self.over.value if isinstance(self.over, Const) else None


def may_grow(value: t.Expression) -> bool:
    """Whether it could pass the limit, given that everything stored is within it."""
    if isinstance(value, t.Loop):
        return value.verb == "sum" or (value.verb in ("min", "max") and may_grow(value.item))
    if not isinstance(value, t.Op):
        return False
    return value.name in _ARITHMETIC or (
        value.name in _PASSING_THROUGH and any(map(may_grow, value.arguments))
    )


def kept(b: Builder, number: Ratio) -> Ratio:
    return Ratio(b.keep(number.top), b.keep(number.over))


def lesser(b: Builder, one: Operand, other: Operand) -> Value:
    one, other = b.keep(as_value(one)), b.keep(as_value(other))
    return select(other < one, other, one)


def greater(b: Builder, one: Operand, other: Operand) -> Value:
    one, other = b.keep(as_value(one)), b.keep(as_value(other))
    return select(other > one, other, one)


def size(b: Builder, number: Value) -> Value:
    number = b.keep(number)
    return select(number < 0, -number, number)


def alike(b: Builder, one: Ratio, other: Ratio) -> tuple[Value, Value, Value]:
    """Gives both numerators over one denominator, and then that."""
    if one.known_over and other.known_over:
        over = lcm(one.known_over, other.known_over)
        tops = one.top * (over // one.known_over), other.top * (over // other.known_over)
        return *tops, as_value(over)
    under_one, under_other = b.keep(one.over), b.keep(other.over)
    return one.top * under_other, other.top * under_one, under_one * under_other


def add(b: Builder, one: Ratio, other: Ratio) -> Ratio:
    left, right, over = alike(b, one, other)
    return Ratio(left + right, over)


def subtract(b: Builder, one: Ratio, other: Ratio) -> Ratio:
    left, right, over = alike(b, one, other)
    return Ratio(left - right, over)


def multiply(b: Builder, one: Ratio, other: Ratio) -> Ratio:
    return Ratio(one.top * other.top, one.over * other.over)


def divide(b: Builder, one: Ratio, by: Ratio) -> Ratio:
    divisor = b.keep(by.top)
    b.fail_if(divisor.same(0), _BY_ZERO)
    if isinstance(divisor, Const) and divisor.value == 0:
        return one
    return Ratio(one.top * select(divisor < 0, -by.over, by.over), one.over * size(b, divisor))


def remainder(b: Builder, one: Ratio, by: Ratio) -> Ratio:
    left, right, over = alike(b, one, by)
    right = b.keep(right)
    b.fail_if(right.same(0), _BY_ZERO)
    return Ratio(left % right, over)


def is_less(b: Builder, one: Ratio, other: Ratio) -> Value:
    left, right, _ = alike(b, one, other)
    return left < right


def is_equal(b: Builder, one: Ratio, other: Ratio) -> Value:
    left, right, _ = alike(b, one, other)
    return left.same(right)


def extreme(b: Builder, one: Ratio, other: Ratio, is_highest: bool) -> Ratio:
    left, right, over = alike(b, one, other)
    return Ratio((greater if is_highest else lesser)(b, left, right), over)


@helper(INT)
def _common_divisor(b: Builder, one: Value, other: Value) -> Value:
    larger, smaller = b.let(size(b, one), "larger"), b.let(other, "smaller")
    with b.repeat(smaller > 0):
        rest = b.let(larger % smaller)
        b.assign(larger, smaller)
        b.assign(smaller, rest)
    return larger


def reduced(b: Builder, number: Ratio) -> Ratio:
    """Puts it in its lowest terms, unless its denominator is a small one that is known."""
    if number.known_over and number.known_over <= limits.NUMBER:
        return number
    top, over = kept(b, number)
    divisor = _common_divisor(b, top, over)
    return kept(b, Ratio(top // divisor, over // divisor))


def bounded(b: Builder, number: Ratio) -> Ratio:
    top, over = kept(b, reduced(b, number))
    is_outside = ~apply(Op.WITHIN, top, -limits.NUMBER, limits.NUMBER)
    if number.known_over != 1:  # the first tests spare a back end the huge numbers of the second
        is_outside &= size(b, top) > over * limits.NUMBER
        is_outside |= (over > limits.NUMBER) & (over > _FINEST_FRACTION)
    b.fail_if(is_outside, _TOO_LARGE)
    return Ratio(top, over)


def rounded(number: Ratio) -> Value:
    return number.top // number.over
