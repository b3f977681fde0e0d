"""Percentages. One is kept as a whole number of hundredths, and is a fraction only in a sum."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from moviesdsl.common.amounts import PER_CENT
from moviesdsl.common.diagnostics import Span, mistake
from moviesdsl.common.fixes import write
from moviesdsl.common.kinds import NUMBER, PERCENTAGE, UNKNOWN
from moviesdsl.language.checker.coercion import EXACT, as_number, described, stored
from moviesdsl.language.checker.typed import Const, Expression, Op

_WHOLE = 100 * PER_CENT


def per_cent(number: Expression, span: Span) -> Expression:
    """Checks `number%`."""
    number = as_number(number, "`%`")
    if not (isinstance(number, Const) and isinstance(number.value, int | Fraction)):
        return kept(Op(span, number.kind, "*", [number, Const(span, NUMBER, PER_CENT)]))
    if (hundredths := number.value * PER_CENT).denominator != 1:
        cure = "Round it, or use it on the spot with `of`."
        raise mistake(span, "A percentage is kept to two decimal places.", cure)
    return Const(span, PERCENTAGE, int(hundredths))


def kept(hundredths: Expression) -> Expression:
    return Op(hundredths.span, PERCENTAGE, "recast", [stored(hundredths)])


def hundredths(percentage: Expression) -> Expression:
    return Op(percentage.span, NUMBER, "recast", [percentage])


def as_fraction(value: Expression) -> Expression:
    if value.kind != PERCENTAGE:
        return as_number(value, "This")
    return Op(value.span, EXACT, "/", [hundredths(value), Const(value.span, NUMBER, _WHOLE)])


def for_comparing(value: Expression, other: Expression) -> Expression:
    is_written_out = isinstance(value, Const) and type(value.value) is int and value.value != 0
    if is_written_out and value.kind == NUMBER:
        message = f"This is compared with `{other.span.text}`, which is a percentage."
        raise mistake(value.span, message, write(f"{value.span.text}%"))
    return as_fraction(value)


def combine_percentages(sign: str, left: Expression, right: Expression, span: Span) -> Expression:
    """Checks a sum in which at least one side is a percentage, or else the sign is `of`."""
    if sign in ("+", "-"):
        return _added(sign, left, right, span)
    if sign == "mod" or (sign == "of" and left.kind != PERCENTAGE):
        cure = write(f"{left.span.text}% of {right.span.text}") if sign == "of" else ""
        wrong = left if sign == "of" or left.kind == PERCENTAGE else right
        wanted = "a percentage before it" if sign == "of" else "numbers"
        raise mistake(span, f"`{sign}` needs {wanted}, but {described(wrong)}.", cure)
    if sign == "% of":
        sign, left = "of", left if left.kind == PERCENTAGE else per_cent(left, left.span)
    one, other = as_fraction(left), as_fraction(right)
    is_money = "money" in (one.kind.family, other.kind.family)
    kind = replace(other.kind if one.kind.family != "money" else one.kind, exact=True)
    found = Op(span, kind, "/" if sign == "/" else "*", [one, other])
    if is_money or not _gives_percentage(sign, left, right):
        return found
    return kept(Op(span, EXACT, "*", [found, Const(span, NUMBER, _WHOLE)]))


def _gives_percentage(sign: str, left: Expression, right: Expression) -> bool:
    """Whether it gives one, as `rate * 2` and `2 * rate` do, and `points * rate` does not."""
    if sign == "of":
        return right.kind == PERCENTAGE
    if sign == "/":
        return right.kind != PERCENTAGE
    return left.kind == PERCENTAGE or isinstance(left, Const)


def _added(sign: str, left: Expression, right: Expression, span: Span) -> Expression:
    if isinstance(left, Const) and left.kind == NUMBER and left.value == 1:  # as in `1 + rate`
        left = Const(left.span, PERCENTAGE, _WHOLE)
    if left.kind == right.kind:
        return kept(Op(span, NUMBER, sign, [hundredths(left), hundredths(right)]))
    if left.kind == PERCENTAGE and isinstance(right, Const) and right.kind == NUMBER:
        message = f"`{left.span.text}` is a percentage, and this is not."
        raise mistake(right.span, message, write(f"{right.span.text}%"))
    share, whole = (left, right) if left.kind == PERCENTAGE else (right, left)
    if whole.kind == UNKNOWN:
        return whole
    cure = write(f"{share.span.text} of {whole.span.text}")
    raise mistake(share.span, f"{share.span.text} of what?", cure)
