"""A figure as text, with as many digits as it is worth."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor, log10
from typing import Any

from moviesdsl.common.amounts import DOLLARS, Currency

RATE = "yes or no"
FRACTION = "fraction"  # a number that need not be whole even in one game
PERCENT = "percentage"  # of the rules' own, which figures hold as a share of 1
_LEAST_SHOWN = 0.001  # of a rate
Style = str | Currency  # how a figure is printed: its kind, or for money the game's own


def currency_figures(currency: Currency) -> dict[str, Any]:
    return {} if currency == DOLLARS else {"currency": currency.as_json()}


def currency_of(figures: dict[str, Any]) -> Currency:
    return Currency(**figures.get("currency", {}))


def style_of(kind: str, figures: dict[str, Any]) -> Style:
    return currency_of(figures) if kind == "money" else kind


def number(value: float | None, kind: Style = "number", is_change: bool = False) -> str:
    if value is None:
        return "-"
    size = abs(value)
    if kind == RATE:
        digits = f"{size * 100:.1f}{'' if is_change else '%'}"
    elif isinstance(kind, Currency):
        digits = kind.digits(size, 0 if size >= 10 or size == int(size) else _decimals(size, 2, 2))
    elif kind == PERCENT:
        digits = f"{size * 100:,.2f}".rstrip("0").rstrip(".") + "%" * (not is_change)
    elif kind == FRACTION:
        digits = f"{size:,.{_decimals(size, 4, 1)}f}".rstrip("0").rstrip(".")
    else:
        decimals = 0 if isinstance(value, int) else _decimals(size, 2, 1 + (size < 1))
        digits = f"{size:,.{decimals}f}"
    is_zero = not digits.strip("0.,%")
    digits = f"{kind.before}{digits}{kind.after}" if isinstance(kind, Currency) else digits
    return f"{'' if is_zero else '-' if value < 0 else '+' * is_change}{digits}"


def rough(size: float) -> str:
    """To two figures, but never to less than a whole one."""
    digits = f"{size:,.{_decimals(size, 2, 0)}f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def roughly(size: float, kind: Style) -> str:
    if isinstance(kind, Currency):
        return kind.show(size, len(rough(size).partition(".")[2]))
    return f"{rough(size * 100)} points" if kind in (RATE, PERCENT) else rough(size)


def _decimals(size: float, significant: int, least: int) -> int:
    return max(least, significant - 1 - floor(log10(size))) if size else least


def tracked_kind(tracked: dict[str, Any]) -> str:
    return FRACTION if tracked["kind"] == "number" and tracked["exact"] else tracked["kind"] or ""


def average(figure: dict[str, Any], kind: Style, is_change: bool = False) -> str:
    return number(figure.get("win_rate", figure.get("mean")), kind, is_change)


def estimate(figure: dict[str, Any], kind: Style = "number", is_change: bool = False) -> str:
    """The average, and its interval."""
    value = average(figure, kind, is_change)
    if is_change and kind in (RATE, PERCENT) and value != "-":
        value += " points"
    if not figure["interval"]:
        return value
    ends = figure["interval"]
    if kind == RATE and not is_change:  # rounding must not make a likelihood into a certainty
        ends = min(ends[0], 1 - _LEAST_SHOWN), max(ends[1], _LEAST_SHOWN)
    low, high = (number(end, kind, is_change) for end in ends)
    return f"{value} ({low} to {high})"


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{'th' if 11 <= place % 100 <= 13 else ending}"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
