"""Confirms that a line of play wins far more than its share: as written, and on fresh seeds."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.statistics import DOUBT
from moviesdsl.engine.loader import Rules
from moviesdsl.experiments.audit.results import Loophole
from moviesdsl.experiments.lesson_cache import keep_variant
from moviesdsl.experiments.matches import FailedGame, Matches, Wins, win_fields
from moviesdsl.players.learning.lesson import LearnedLine, lines_text
from moviesdsl.players.seats import Seat
from moviesdsl.players.teaching import Teacher

_GAMES, _TURNS = 2_000, 250_000
_FEWEST_GAMES = 100
_OVERWHELMING = 0.75  # of the way from a fair share to winning every game
EXPERT = "expert"


def far_more(fair_share: float) -> float:
    """Gives the rate a third of the way from a fair share to winning every game."""
    return fair_share + (1 - fair_share) / 3


def is_overwhelming(win_rate: float | None, fair_share: float) -> bool:
    return win_rate is not None and win_rate >= fair_share + (1 - fair_share) * _OVERWHELMING


class Confirming:
    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        seed: int,
        jobs: int,
        fair_share: float,
        max_turns: int = limits.TURNS,
    ) -> None:
        self.rules, self.seats, self.seed, self.jobs = rules, seats, seed, jobs
        self.max_turns = max_turns
        self.kind, self.enough = seats[0].kind, far_more(fair_share)
        taken = rules.ruleset.strategies
        self.name = next(it for n in range(99) if (it := "loophole" + "_again" * n) not in taken)
        self.has_expert = EXPERT in taken and self.kind != EXPERT

    def _text(self, lines: list[LearnedLine], name: str, like: str) -> str:
        heading = name if like == "bot" else f"{name} like {like}"
        return f"strategy {heading}:\n{lines_text(lines)}"

    def among_best(self, lines: list[LearnedLine], teacher: Teacher) -> Wins | None:
        text = f'variant "Loophole"\n\n{self._text(lines, self.name, self.kind)}'
        shares = teacher.shares_of(self.name, self.rules.plus("(loophole)", text).program())
        return Wins(*win_fields(shares, 0)) if shares and shares.count else None

    def confirmed(self, lines: list[LearnedLine], among: int) -> Loophole | None:
        """Gives it if it surely wins far more than its share, allowing for so many tried."""
        with suppress(Mistake, FailedGame):
            return self._confirmed(lines, among)
        return None

    def _confirmed(self, lines: list[LearnedLine], among: int) -> Loophole | None:
        text = f'variant "Loophole"\n\n{self._text(lines, self.name, self.kind)}'
        tried, kinds, skilled = text, [self.name, self.kind], f"{self.name}_{EXPERT}"
        if self.has_expert:
            tried, kinds = text + self._text(lines, skilled, EXPERT), [*kinds, skilled, EXPERT]
        rules = self.rules.plus("(loophole)", tried)
        matches = Matches(rules, self.seats, kinds, self.seed, self.jobs, self.max_turns)
        games = max(_FEWEST_GAMES, min(_GAMES, matches.games_within(_TURNS, self.name, self.kind)))
        match = matches.play(self.name, self.kind, games)
        interval, seed = match.wins.interval(DOUBT / among), matches.seed_won(match)
        if not interval or interval[0] <= self.enough or seed is None:
            return None
        questions = list(dict.fromkeys(line.question for line in lines))
        found = Loophole(*match.win_fields, questions, lines, seed, self.name, keep_variant(text))
        found.against_expert = None
        match.repeats.qualify(found)
        if self.has_expert:
            found.against_expert = matches.play(skilled, EXPERT, games // 4).result()
            if matches.sides.house:  # it may take fewer games from experts
                usual = matches.play(EXPERT, EXPERT, games // 4).wins
                found.against_expert.fair_share = usual.mean or 0.0
        return found
