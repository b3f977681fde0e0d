"""What is to be played, as plain data that can be sent to another process or machine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from typing import Literal, NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Diagnostic, Mistake, Report, Source
from moviesdsl.common.kinds import Sides
from moviesdsl.engine.loader import RuleFile, Rules, Setting, check_files
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.runner import Engine
from moviesdsl.experiments.sides import HOUSE
from moviesdsl.language.syntax import tree
from moviesdsl.language.syntax.parser import parse_expression
from moviesdsl.players.learning.lesson import Lesson
from moviesdsl.players.seats import Seat

_LARGEST_BATCH = 2_000


def first_seed(seed: int) -> int:
    """Games count up from here. Hashed, or seeds 1 and 2 would share all games but one."""
    return int.from_bytes(sha256(str(seed).encode()).digest()) % 10**12


class RuleFailed(Mistake):
    """A rule failed in one game of many. Its message says which, and how to watch it."""

    @classmethod
    def of(cls, message: str, game: int, seed: int, to_watch: str) -> RuleFailed:
        which = f"That was in game {game:,}, whose seed is {seed}. To watch it:\n  {to_watch}"
        return cls(Diagnostic(None, f"{message}\n\n{which}"))

    def __str__(self) -> str:
        return self.diagnostics[0].message  # which has the rule's own place and severity


class Adaptation(NamedTuple):
    """What a trial's bots have learned. It is the topmost of the trial's files."""

    lesson: Lesson
    path: str | None  # of a copy that `--with` can name, if one could be saved


class Play(StrEnum):
    """How `best` answers, from the way that can be trusted most."""

    NO_CHOICES = "no choices"
    PERFECT = "perfect"
    EQUILIBRIUM = "equilibrium"
    NETWORK = "network"
    SEARCH = "search"
    MIXED = "mixed"  # by the strategy, and by the network at a question that it has no line for
    STRATEGY = "strategy"


@dataclass(frozen=True)
class Trial:
    """One ruleset, and who plays it."""

    spec: RulesSpec
    files: tuple[RuleFile, ...]
    settings: tuple[tuple[str, str], ...]
    seats: tuple[Seat, ...]  # without the house
    sides: Sides
    adaptation: Adaptation | None = None
    play: Play | None = None  # if `best` is seated

    @classmethod
    def of(cls, spec: RulesSpec, rules: Rules, seats: list[Seat]) -> Trial:
        settings = tuple((each.name.text, each.value.text) for each in rules.settings)
        sides = rules.ruleset.seating.sides(len(seats))
        return cls(spec, tuple(rules.files), settings, tuple(seats), sides)

    @property
    def label(self) -> str:
        return self.spec.label

    @property
    def all_seats(self) -> list[Seat]:
        return [*self.seats, *(Seat(name, HOUSE) for name in self.sides.house)]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.all_seats]

    def rules(self, tracks: Sequence[str], aim: str | None = None) -> Rules:
        """Checked afresh, with a snippet for each tracked expression, of which one may be `aim`."""
        report, snippets = Report(), []
        for text in tracks:
            span = Source("--aim" if text == aim else "--track", text).whole()
            formula = parse_expression(span, report)
            snippets.append(
                tree.Snippet(span, tree.Name(span, text), [], formula, [], keeps_fraction=True)
            )
        settings = [Setting.of(name, value) for name, value in self.settings]
        names = [seat.name for seat in self.seats] if tracks else []
        return check_files(self.files, settings, snippets, names, report)

    def play_command(self, seed: int, max_turns: int) -> str:
        """Spells the `movies play` that gives one of its games again."""
        if not self.adaptation:
            return self.spec.play_command(self.seats, seed, max_turns)
        if not self.adaptation.path:
            return "(there is no command for that, since what was learned could not be saved)"
        return self.spec.play_command(self.seats, seed, max_turns, [self.adaptation.path])

    def can_track(self, text: str) -> bool:
        try:
            self.rules([text])
        except Mistake:
            return False
        return True


@dataclass(frozen=True)
class Study:
    """Every trial is played on the same seeds, and compared with the first."""

    trials: tuple[Trial, ...]
    games: int
    seed: int
    max_turns: int = limits.TURNS
    tracks: tuple[str, ...] = ()
    rows: Literal["csv", "values"] | None = None  # the form in which each game is wanted
    engine: Engine = "native"
    varied: tuple[str, ...] = ()  # the settings that get a column in each row
    aim: str | None = None  # the one of `tracks` that --aim asked for
    seconds: float | None = None  # after which no more of its games are wanted
    is_second: bool = False  # `best` plays by its second training

    @property
    def first_seed(self) -> int:
        return first_seed(self.seed)

    @property
    def teams(self) -> list[tuple[int, ...]]:
        """Of any trial. Each is measured in them all, so that there is something to compare."""
        return list(dict.fromkeys(team for trial in self.trials for team in trial.sides.teams))

    @property
    def house(self) -> list[str]:
        return list(dict.fromkeys(name for trial in self.trials for name in trial.sides.house))

    def rules(self) -> list[Rules]:
        """Each trial's, with the tracked expressions that it has the names for.

        Raises Mistake for one that is wrong in them all.
        """
        with suppress(Mistake):
            return [trial.rules(self.tracks, self.aim) for trial in self.trials]
        usable = [[text for text in self.tracks if trial.can_track(text)] for trial in self.trials]
        # The last is likeliest to be the variant, which knows the most names to suggest.
        usable[-1] += [text for text in self.tracks if not any(text in each for each in usable)]
        return [
            trial.rules(tracks, self.aim) for trial, tracks in zip(self.trials, usable, strict=True)
        ]

    def batches(self) -> Iterator[range]:
        """The same whoever plays them. They start small, so that slow games show progress."""
        start = 0
        while start < self.games:
            stop = min(self.games, start + min(_LARGEST_BATCH, 1 + start // 12))
            yield range(start, stop)
            start = stop
