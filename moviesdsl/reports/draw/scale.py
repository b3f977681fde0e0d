"""Places along a side of a chart. They are percentages, so a chart fits any width of screen."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

from moviesdsl.common.amounts import DOLLARS, Currency
from moviesdsl.experiments.digits import PERCENT, RATE, Style

_SUFFIXES = (10**12, "tn"), (10**9, "bn"), (10**6, "m"), (10**3, "k")


class Scale(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> Scale:
        low, high = min(values := [*values]), max(values)
        return cls(low, high if high > low else low + 1)

    def share(self, value: float) -> float:
        return round(100 * min(1, max(0, (value - self.low) / (self.high - self.low))), 2)

    def at(self, value: float) -> str:
        return f"{self.share(value):g}%"

    def step(self, is_whole: bool = False) -> float:
        """Finds a round one, of which about four span it."""
        least = (self.high - self.low) / 4.5
        size = 10.0 ** floor(log10(least))
        return max(is_whole, next(n * size for n in (1, 2, 5, 10) if n * size >= least))

    def rounded_out(self) -> Scale:
        step = self.step()
        return Scale(floor(self.low / step + 1e-9) * step, ceil(self.high / step - 1e-9) * step)

    def ticks(self, kind: Style, step: float) -> list[tuple[float, str]]:
        counts = range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)
        return [(n * step, _short(n * step, kind)) for n in counts]


def shortened(shown: str) -> str:
    """Writes `$750,000` as `$750k`, in whatever money it is, if that loses nothing."""
    currency = Currency.like(shown.removeprefix("-")) or DOLLARS
    amount = currency.read(shown)
    if amount is None or amount != float(f"{amount:.4g}"):
        return shown
    return min(
        shown, _short(amount, currency if shown == currency.show(amount) else "number"), key=len
    )


def _short(value: float, kind: Style) -> str:
    if kind in (RATE, PERCENT):
        return f"{value * 100:g}%"
    unit, suffix = next((each for each in _SUFFIXES if abs(value) >= each[0]), (1, ""))
    digits = f"{abs(value) / unit:g}{suffix}"
    if isinstance(kind, Currency):
        digits = f"{kind.before}{digits.replace('.', kind.point)}{kind.after}"
    return f"-{digits}" if value < 0 else digits
