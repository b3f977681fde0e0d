"""A figure as text, with as many digits as it is worth."""

from __future__ import annotations

from math import floor, log10

from moviesdsl.common.amounts import Currency
from moviesdsl.common.statistics import Estimate

RATE = "yes or no"
FRACTION = "fraction"  # a number that need not be whole even in one game
PERCENT = "percentage"  # of the rules' own, which figures hold as a share of 1
_LEAST_SHOWN = 0.001  # of a rate
_TOO_SMALL = 1e-13  # to be told from the errors of doubles
_THOUSANDS = ("thousand", "million", "billion", "trillion")
Style = str | Currency  # how a figure is printed: its kind, or for money the game's own


def style_of(kind: str, currency: Currency) -> Style:
    return currency if kind == "money" else kind


def number(value: float | None, kind: Style = "number", is_change: bool = False) -> str:
    if value is None:
        return "-"
    size = abs(value)
    if kind == RATE:
        digits = f"{size * 100:.1f}{'' if is_change else '%'}"
    elif isinstance(kind, Currency):
        digits = kind.digits(size, 0 if size >= 10 or size == int(size) else _decimals(size, 2, 2))
    elif kind == PERCENT:
        digits = f"{size * 100:,.2f}".rstrip("0").rstrip(".") + ("" if is_change else "%")
    elif kind == FRACTION:
        digits = f"{size:,.{_decimals(size, 4, 1)}f}".rstrip("0").rstrip(".")
    else:
        decimals = 0 if isinstance(value, int) else _decimals(size, 2, 1 + (size < 1))
        digits = f"{size:,.{decimals}f}"
    is_zero = not digits.strip("0.,%")
    digits = f"{kind.before}{digits}{kind.after}" if isinstance(kind, Currency) else digits
    if is_zero or not (value < 0 or is_change):
        return digits
    return f"-{digits}" if value < 0 else f"+{digits}"


def rough(size: float) -> str:
    """Rounds to two figures, but never to less than a whole one."""
    digits = f"{size:,.{_decimals(size, 2, 0)}f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def roughly(size: float, kind: Style) -> str:
    if isinstance(kind, Currency):
        return kind.show(size, len(rough(size).partition(".")[2]))
    return f"{rough(size * 100)} points" if kind in (RATE, PERCENT) else rough(size)


def _decimals(size: float, significant: int, least: int) -> int:
    return max(least, significant - 1 - floor(log10(size))) if size else least


def estimate(figure: Estimate, kind: Style = "number", is_change: bool = False) -> str:
    """Writes the average, and then its interval in brackets."""
    value = number(figure.mean, kind, is_change)
    if is_change and kind in (RATE, PERCENT) and value != "-":
        value += " points"
    if not figure.interval:
        return value
    low, high = figure.interval
    if kind == RATE and not is_change:  # rounding must not make a likelihood into a certainty
        low, high = min(low, 1 - _LEAST_SHOWN), max(high, _LEAST_SHOWN)
    return f"{value} ({number(low, kind, is_change)} to {number(high, kind, is_change)})"


def counted(size: float, noun: str) -> str:
    """Writes a rough number of things, as in `2.5 turns`."""
    return f"1 {noun}" if rough(size) == "1" else f"{rough(size)} {noun}s"


def chance(share: float, decimals: int = 2) -> str:
    """Writes a percentage that is 0% or 100% only if it really is."""
    nearest = min(share, 1 - share)
    if nearest < _TOO_SMALL:
        return "100%" if share > 0.5 else "0%"
    decimals = max(decimals, 1 - floor(log10(nearest * 100)))
    text = f"{share * 100:.{decimals}f}"
    return (text.rstrip("0").rstrip(".") if decimals else text) + "%"


def in_words(digits: float) -> str:
    """Writes a number, of which only the logarithm is roughly known."""
    power = round(digits)
    if power // 3 > len(_THOUSANDS):
        return f"10^{power}"
    return f"{10 ** (power % 3)} {_THOUSANDS[power // 3 - 1]}" if power > 2 else str(10**power)


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{'th' if 11 <= place % 100 <= 13 else ending}"
