"""Sums that merge exactly, and the intervals that come from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, pi, sqrt, tan
from operator import mul
from statistics import NormalDist, stdev
from typing import ClassVar, Self

DOUBT = 0.05  # every interval is a 95% one
# A true sum of fractions grows with each new denominator, so each is counted in these parts of 1.
# That is exact for everyday denominators, and right to 30 places for the rest.
FINE = lcm(*range(1, 31)) * 10**18


def in_fine_parts(value: int | Fraction) -> int:
    return round(value * FINE)


def plain_number(value: int | Fraction) -> int | float:
    """As JSON and CSV can hold it."""
    return int(value) if value.denominator == 1 else float(value)


@dataclass
class Estimate:
    """A mean with its 95% interval, either of which is None if too few games gave it."""

    mean: float | None
    interval: list[float] | None

    @property
    def bounds(self) -> tuple[float, float]:
        """The ends of the interval, or the mean twice where there is none."""
        low, high = self.interval or [self.mean or 0] * 2
        return low, high


@dataclass
class WinRate(Estimate):
    JSON_KEYS: ClassVar = {"mean": "win_rate"}

    @property
    def win_rate(self) -> float | None:
        return self.mean


@dataclass
class Counted(Estimate):
    games: int  # that it rests on


@dataclass
class Bin:
    JSON_KEYS: ClassVar = {"low": "from", "high": "to"}
    low: int
    high: int
    games: int


@dataclass(slots=True)
class Sums:
    """Whole numbers throughout, so that the order of adding can never change a digit."""

    count: int = 0
    total: int = 0
    squares: int = 0
    unit: int = 1  # what stands for 1, where the values are fractions

    @classmethod
    def of(cls, values: Sequence[int], unit: int = 1) -> Self:
        return cls(len(values), sum(values), sum(map(mul, values, values)), unit)

    @classmethod
    def of_counts(cls, counts: Counter[int]) -> Sums:
        sums = cls()
        for value, times in counts.items():
            sums.add(value, times)
        return sums

    def add(self, value: int, times: int) -> None:
        self.count += times
        self.total += value * times
        self.squares += value * value * times

    def merge(self, other: Self) -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float | None:
        return self.total / (self.count * self.unit) if self.count else None

    def interval(self, doubt: float = DOUBT) -> list[float] | None:
        """Student's, for the mean."""
        count, mean = self.count, self.mean
        if mean is None or count < 2:
            return None
        variance = (count * self.squares - self.total**2) / (count * (count - 1) * self.unit**2)
        margin = student(count - 1, doubt) * sqrt(variance / count)
        return [mean - margin, mean + margin]

    def estimate(self) -> Estimate:
        return Estimate(self.mean, self.interval())

    def standard_error(self, extra_squares: float = 0) -> float:
        """Of the mean. `extra_squares` keeps it above 0 where the values so far are all alike."""
        count = max(1, self.count)
        spread = (self.squares - self.total**2 / count) / self.unit**2
        return sqrt(max(0.0, spread + extra_squares)) / count

    def is_above_zero(self, errors: float) -> bool:
        """Whether the mean is, by so many standard errors. No root is taken, so machines agree."""
        spread = self.squares * self.count - self.total**2
        return self.total > 0 and self.total**2 * self.count > errors**2 * spread

    def wilson(self) -> list[float] | None:
        """For a rate. Shared wins vary less than whole ones, so they make it a little wide."""
        count, rate = self.count, self.mean
        if rate is None:
            return None
        z = NormalDist().inv_cdf(1 - DOUBT / 2)
        pull = z * z / count
        middle = (rate + pull / 2) / (1 + pull)
        margin = z * sqrt((rate * (1 - rate) + pull / 4) / count) / (1 + pull)
        return [0.0 if rate == 0 else middle - margin, 1.0 if rate == 1 else middle + margin]


@dataclass
class Differences(Sums):
    """Of one game from another. Often nearly all are 0, and Student's interval is then too sure."""

    changed: int = 0  # how many are not 0
    is_rate: bool = False  # each lies between -1 and 1

    @classmethod
    def of(cls, values: Sequence[int], unit: int = 1, is_rate: bool = False) -> Self:
        sums = super().of(values, unit)
        sums.changed, sums.is_rate = len(values) - values.count(0), is_rate
        return sums

    def add(self, value: int, times: int) -> None:
        super().add(value, times)
        self.changed += times if value else 0

    def merge(self, other: Self) -> None:
        super().merge(other)
        self.changed += other.changed

    def interval(self, doubt: float = DOUBT) -> list[float] | None:
        """As if one more game had gone each way, as Bonett and Price's is for paired rates.

        Half a game more on each side allows for games being whole. For an average, such a game
        moves by as much as those that did change.
        """
        if self.count < 2:
            return None
        step_squared = self.unit**2 if self.is_rate else self.squares // max(1, self.changed)
        count, squares = self.count + 2, self.squares + 2 * step_squared
        middle = self.total / (count * self.unit)
        error = sqrt((count * squares - self.total**2) / (count**3 * self.unit**2))
        half_a_game = sqrt(step_squared / self.unit**2) / (2 * count)
        margin = student(self.count - 1, doubt) * error + half_a_game
        low, high = middle - margin, middle + margin
        return [max(-1.0, low), min(1.0, high)] if self.is_rate else [low, high]

    def is_clear(self, among: int) -> bool:
        """Whether the mean is not 0, allowing for `among` chances of a fluke (Bonferroni)."""
        interval = self.interval(DOUBT / among)
        return interval is not None and (interval[0] > 0 or interval[1] < 0)


def student(freedom: int, doubt: float) -> float:
    """The two-sided quantile of Student's t: exact for 1 and 2, then a Cornish-Fisher series."""
    sure = 1 - doubt
    if freedom == 1:
        return tan(pi * sure / 2)
    if freedom == 2:
        return sure * sqrt(2 / (1 - sure * sure))
    z = NormalDist().inv_cdf(1 - doubt / 2)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / float(freedom**power) for power, term in enumerate(terms, 1))


def ratio_with_error(totals: Sequence[int], counts: Sequence[int]) -> tuple[float, float]:
    """The mean for each thing counted, and its standard error, from how far batches disagree."""
    count = max(1, sum(counts))
    mean = sum(totals) / count
    residues = [total - mean * each for total, each in zip(totals, counts, strict=True)]
    return mean, stdev(residues) * sqrt(len(counts)) / count


def percentile(counts: Counter[int], percent: float) -> int | None:
    """The least value that this share of them do not exceed."""
    wanted, seen = counts.total() * percent, 0
    for value in sorted(counts):
        seen += counts[value]
        if seen * 100 >= wanted:
            return value
    return None


def histogram(counts: Counter[int], most_bins: int = 24) -> list[Bin]:
    """Bins of a round width, none skipped."""
    if not counts:
        return []
    low, high = min(counts), max(counts)
    widths = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < most_bins)
    bins = Counter[int]()
    for value, times in counts.items():
        bins[value // width] += times
    return [
        Bin(n * width, (n + 1) * width - 1, bins[n]) for n in range(low // width, high // width + 1)
    ]
