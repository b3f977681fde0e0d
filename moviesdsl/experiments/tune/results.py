"""What a search for a value found. The fields are the keys that `--json` prints."""

from __future__ import annotations

from dataclasses import dataclass, field

from moviesdsl.common.amounts import DOLLARS, WHOLE, Currency
from moviesdsl.common.statistics import Estimate
from moviesdsl.experiments.digits import FRACTION, PERCENT, RATE, Style, number, style_of
from moviesdsl.experiments.results import Run, Strength
from moviesdsl.experiments.study import Trial


@dataclass
class Tried(Estimate):
    """The aim's figure at one value."""

    value: float
    shown: str
    stalls: bool  # most of its games are unfinished
    games: int
    distinct_games: int
    replayed: bool
    repeats: str | None
    unfinished: int
    seed: int


@dataclass
class Target:
    figure: str
    kind: str
    target: float
    within: float


@dataclass(kw_only=True)
class Tuning:
    summary: str = field(init=False)
    notes: list[str] = field(init=False)
    rules: str
    title: str
    set: dict[str, str]
    currency: Currency = DOLLARS
    seed: int
    name: str
    kind: str
    low: float
    high: float
    aim: Target
    met: bool
    unsettled: bool
    value: float | None
    line: str | None
    paste: str | None
    option: str | None
    nearest: Tried | None
    tried: list[Tried]
    checks: list[Tried]  # on fresh seeds
    crossings: list[list[float]]  # the pairs of values between which it passes the aim
    interrupted: bool
    run: Run | None  # at the nearest value
    strength: Strength | None = None
    trial: Trial = field(repr=False)
    written: str | None = field(repr=False)  # the value, as a rule file has it
    nearest_option: str | None = field(repr=False)  # as `option`, though the aim is not met
    own_line: str | None = field(repr=False)  # where a user's variant gives it, if one does
    stopped_by: BaseException | None = field(repr=False)

    @property
    def value_style(self) -> Style:
        return style_of(self.kind, self.currency)

    @property
    def aim_style(self) -> Style:
        return style_of(self.aim.kind, self.currency)

    def show_value(self, value: float) -> str:
        if self.kind == PERCENT:
            return self.currency.percentage(round(value * WHOLE))
        return number(value, self.value_style)

    def show_figure(self, size: float) -> str:
        if self.aim.kind in (RATE, PERCENT):
            return f"{size * 100:g}%"
        return number(size, self.aim_style if self.aim.kind == "money" else FRACTION)
