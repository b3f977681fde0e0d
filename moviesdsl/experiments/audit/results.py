"""What an audit found. The fields are the keys that `--json` prints."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar

from moviesdsl.common.statistics import Estimate
from moviesdsl.experiments.matches import MatchWins, Wins
from moviesdsl.experiments.results import Run, Strength
from moviesdsl.experiments.sides import Team
from moviesdsl.players.learning.lesson import LearnedLine


@dataclass
class Summarised:
    summary: str = field(init=False)  # from `sentences.py`, once all else is known


@dataclass
class Best(Wins):
    """The best way found of answering one question."""

    lines: list[LearnedLine]
    taken_up: float | None


@dataclass
class Loss(Estimate):
    clear: bool
    games_changed: int
    cost: float


@dataclass
class Restriction(Wins):
    """One fixed way of answering."""

    answer: str
    doing: str = field(repr=False)  # the same, as it stands in a sentence
    role: str | None  # `taking` or `leaving`
    fails: bool
    loss: Loss | None


@dataclass
class OptionWorth:
    """One of a question's answers, as `best` sees it."""

    option: str
    verdict: str  # always, never, depends or unclear
    offered: int
    taken: float  # the share of those times
    worth: float  # its mean lead on the others: a share of the win, or a lone score


@dataclass
class Choice(Summarised):
    question: str
    verdict: str
    file: str
    line: int
    in_variant: bool
    is_text: bool
    asked: float
    best: Best | None
    disputed_by: str | None
    restrictions: list[Restriction]
    options: list[OptionWorth] = field(default_factory=list)


@dataclass
class Loophole(Summarised, MatchWins):
    questions: list[str]
    lines: list[LearnedLine]
    seed: int
    strategy: str
    file: str | None
    against_expert: MatchWins | None = field(init=False)
    against_guesses: bool = field(init=False)
    against_best: Wins | None = field(default=None, init=False)  # if `bot` only guesses
    command: str | None = field(init=False)


@dataclass
class OwnStrategy(Summarised, Wins):
    strategy: str
    beats_table: bool
    taken_up: dict[str, float]


@dataclass
class Rung(Wins):
    player: str
    against: str


@dataclass
class Skill(Summarised, Estimate):
    """How much of the result skill decides: 0 for a fair share of wins, and 1 for all."""

    JSON_KEYS: ClassVar = {"mean": "share"}
    best: str
    ladder: list[Rung]
    fair_share: float | None = None  # among `random` players, where there is a house


@dataclass
class StallingHabit:
    question: str
    answer: str
    doing: str = field(repr=False)  # the same, as it stands in a sentence
    rate: float
    turns: int


@dataclass
class Stalls(Summarised):
    games: int
    unfinished: int
    max_turns: int
    seed: int | None
    habits: list[StallingHabit]


@dataclass(kw_only=True)
class Judgement:
    """What the auditor fills in as it goes."""

    obstacle: str | None
    choices: list[Choice]
    loopholes: list[Loophole]
    bot_weaknesses: list[Loophole]
    strategies: list[OwnStrategy]
    skill: Skill | None
    turn_limit: int | None
    seats_among_equals: tuple[float, ...] = ()  # each side's wins, where all follow what was found
    followed_best: bool = False  # to find answers that pay together, and the options' worth
    fair_share: float | None = None  # where teams or the house make it other than one seat's


@dataclass(kw_only=True)
class Audit(Judgement, Summarised):
    method: list[str] = field(init=False)
    rules: str
    title: str
    set: dict[str, str]
    seed: int
    players: list[str]
    teams: tuple[Team, ...] = ()
    house: tuple[str, ...] = ()
    stalls: Stalls
    replayed: bool
    no_strategy: list[str]
    interrupted: bool
    strength: Strength | None = None
    run: Run  # the first games, played as `simulate` would
    stopped_by: BaseException | None = field(repr=False)

    @property
    def kind(self) -> str:
        """Of every player at the table."""
        return self.players[0]

    @property
    def even_share(self) -> float:
        return 1 / len(self.players) if self.fair_share is None else self.fair_share
