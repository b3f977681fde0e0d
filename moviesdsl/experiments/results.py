"""What many games showed. The fields are the keys that `--json` prints."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from moviesdsl.common.amounts import DOLLARS, Currency
from moviesdsl.common.statistics import Bin, Estimate, WinRate
from moviesdsl.experiments.clock import Clock, Pace
from moviesdsl.experiments.digits import FRACTION, Style, style_of
from moviesdsl.experiments.repeats import Repeated
from moviesdsl.experiments.shape import RunShape, Shape
from moviesdsl.experiments.sides import Team
from moviesdsl.experiments.study import Play, Study, Trial
from moviesdsl.players.learning.lesson import LearnedLine


@dataclass
class Length(Estimate):
    median: int | None
    p90: int | None
    min: int | None
    max: int | None
    histogram: list[Bin]


@dataclass
class Share(Estimate):
    """How often games ended in one way."""

    JSON_KEYS: ClassVar = {"mean": "rate"}
    name: str
    games: int

    @property
    def rate(self) -> float | None:
        return self.mean


@dataclass
class ValueShare(Share):
    """How often a tracked expression had one value."""

    JSON_KEYS: ClassVar = {"mean": "rate", "name": "value"}

    @property
    def value(self) -> str:
        return self.name


@dataclass
class SeatResult(WinRate):
    name: str
    score: Estimate
    kind: str = ""  # of player; a change has none

    @property
    def label(self) -> str:
        return f"{self.name} ({self.kind})"


@dataclass
class TeamResult(Team, WinRate):
    score: Estimate
    # A change has neither of these.
    plays_together: bool | None = None  # or is a team only in the rules that these are set beside
    fair_share: float | None = None


@dataclass
class Tracked:
    """A `--track` expression. It has no kind, and no figures, under rules that lack its names."""

    expression: str
    kind: str | None
    exact: bool

    @property
    def printed_kind(self) -> str:
        return FRACTION if self.kind == "number" and self.exact else self.kind or ""


@dataclass
class TrackedMean(Estimate, Tracked):
    pass


@dataclass
class TrackedAmount(TrackedMean):
    min: float | None
    max: float | None


@dataclass
class TrackedValues(Tracked):
    values: list[ValueShare]
    others: int  # games whose values were too many to keep


@dataclass
class TrackedChange(Estimate):
    expression: str


@dataclass
class Fired:
    """How often a rule, hook or modifier had an effect."""

    sort: str
    name: str
    file: str
    line: int
    in_variant: bool
    times: int
    per_game: float | None


@dataclass
class Adapted:
    """What the bots learned before they played."""

    file: str | None
    games: int
    obstacle: str | None
    habits: list[str]
    lines: list[LearnedLine]


@dataclass
class Doubling(Estimate):
    """What the first side gains by thinking twice as long: a share of the wins, or else score."""

    games: int
    of: str  # wins or score


@dataclass
class Disagreement:
    """A figure by each training; or in a comparison, its change."""

    figure: str
    rules: str
    first: float
    second: float


@dataclass
class SecondTraining:
    games: int
    agrees: bool | None  # None if they were too few to tell
    disagreements: list[Disagreement]
    games_learned: int  # by the first training


@dataclass
class Strength:
    """How far the play of `best` can be trusted."""

    summary: str
    perfect: bool
    settled: bool | None  # None if that was not found out
    play: Play
    thinking: int | None  # positions for an answer
    doubling: Doubling | None
    second_training: SecondTraining | None

    def qualified(self, verdict: str) -> str:
        return f"The verdict is not settled. {verdict}" if self.settled is False else verdict


@dataclass
class Example:
    """A game whose winners changed."""

    seed: int
    before: list[str]
    after: list[str]


@dataclass(kw_only=True)
class Change:
    """Differences from the first run of a comparison, over the games that both finished."""

    summary: str
    warning: str | None
    pairs: int
    turns: Estimate
    rounds: Estimate
    unfinished: Estimate
    seats: list[SeatResult]
    teams: tuple[TeamResult, ...] = ()
    openers: list[WinRate]
    shape: Shape
    tracked: list[TrackedChange]
    games_changed: int
    winner_changed: int
    example: Example | None


@dataclass(kw_only=True)
class Run(Repeated):
    """The games of one ruleset. What cannot be told from so few games is None."""

    rules: str
    title: str
    set: dict[str, str]
    currency: Currency = DOLLARS
    seed: int
    max_turns: int
    seconds_per_turn: Pace = Clock.UNREAD
    engine: str
    games: int
    unfinished: int
    unfinished_seed: int | None
    interrupted: bool
    turns: Length
    rounds: Length
    seats: list[SeatResult]
    house: tuple[str, ...] = ()
    teams: tuple[TeamResult, ...] = ()
    fair_share: float | None = None  # where teams or the house make it other than one seat's
    openers: list[WinRate]  # by place in the order of play
    shared_wins: int
    score_kind: str | None
    endings: list[Share]
    shape: RunShape
    tracked: list[Tracked]
    fired: list[Fired]
    no_strategy: dict[str, int]  # how often the bots guessed at each question
    adapted: Adapted | None = None
    strength: Strength | None = None
    change: Change | None = None
    study: Study = field(repr=False)
    trial: Trial = field(repr=False)
    stopped_by: BaseException | None = field(repr=False)  # Ctrl-C, or the workers' breakdown

    @property
    def finished(self) -> int:
        return self.games - self.unfinished

    @property
    def guests(self) -> list[SeatResult]:
        return self.seats[: len(self.seats) - len(self.house)]

    @property
    def house_seats(self) -> list[SeatResult]:
        return self.seats[len(self.guests) :]

    @property
    def own_teams(self) -> list[TeamResult]:
        return [team for team in self.teams if team.plays_together]

    @property
    def guests_share(self) -> float:
        """The fair share of wins for a seat that is not the house's."""
        return 1 / len(self.seats) if self.fair_share is None else self.fair_share

    @property
    def openers_share(self) -> float | None:
        """The fair share for a place in the order of play, unless one may be the house's."""
        return None if self.house else self.guests_share

    @property
    def has_bot(self) -> bool:
        """Whether `--adapt` would change anything."""
        return any(seat.kind == "bot" for seat in self.seats)

    @property
    def is_by_best(self) -> bool:
        return self.trial.play is not None

    def style(self, kind: str | None) -> Style:
        return style_of(kind or "", self.currency)


@dataclass
class Comparison:
    """Runs on the same seeds. Each after the first has its `change` from that."""

    runs: list[Run]
    engine: str = field(init=False)
    strength: Strength | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.strength = self.runs[0].strength
        self.engine = "native" if all(run.engine == "native" for run in self.runs) else "python"
