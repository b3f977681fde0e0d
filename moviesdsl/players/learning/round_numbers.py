"""The numbers that a person would write in a rule of thumb."""

from __future__ import annotations

from bisect import bisect_left

_LEADS = (10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 75, 80, 90)
_SIZES = [
    *range(1, 30),
    *range(30, 100, 5),
    *(n * 10**power for power in range(1, 15) for n in _LEADS),
]
ROUND = [*(-size for size in reversed(_SIZES)), 0, *_SIZES]


def _place(number: float) -> int:
    place = min(max(bisect_left(ROUND, number), 1), len(ROUND) - 1)
    return place - (number - ROUND[place - 1] < ROUND[place] - number)


def nearest(number: float) -> int:
    return ROUND[_place(number)]


def stepped(number: float, steps: int) -> int:
    """Goes so many round numbers up or down."""
    return ROUND[min(max(_place(number) + steps, 0), len(ROUND) - 1)]


def percent(share: float) -> int:
    """Rounds to hundredths: by fives where it can, and to whole multiples from three up."""
    size = abs(share)
    if size >= 3:
        hundredths = 100 * nearest(size)
    else:
        unit = 50 if size > 1.5 else 25 if size > 1 else 5 if size > 0.1 else 1
        hundredths = unit * round(100 * size / unit)
    return hundredths if share > 0 else -hundredths
