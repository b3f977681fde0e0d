"""What `learn` and `--adapt` share: a lesson, and the trying of its lines as they are written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from moviesdsl.common.diagnostics import Mistake, Span
from moviesdsl.common.statistics import Sums
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments.digits import rough
from moviesdsl.experiments.matches import FailedGame, Match, Matches
from moviesdsl.experiments.observer import ShowProgress
from moviesdsl.players.learning.lesson import STRATEGY, LearnedLine, Lesson, strategy_text
from moviesdsl.players.seats import Seat

if TYPE_CHECKING:
    from moviesdsl.players.teaching import Teacher

_FILE = "(learned)"
_TRY_OUT_GAMES, _TRY_OUT_TURNS = 300, 100_000
_MEASURED_GAMES, _MEASURED_TURNS = 10_000, 4_000_000  # of each strategy; of them all
_FEWEST_GAMES = 40
_LONGER_ALIBI = 5  # a rule that fails only now and then takes more games to fail again


class Dropped(NamedTuple):
    line: LearnedLine
    reason: str  # it follows "since"

    @classmethod
    def for_error(cls, line: LearnedLine, message: str) -> Dropped:
        return cls(line, f"it led to an error: {message}")

    @property
    def sentence(self) -> str:
        return f"A line for `{self.line.question}` was dropped, since {self.reason}"


class Measures(NamedTuple):
    """Against `bot`, but for the last two."""

    whole: Match
    without: list[Match | None]  # for each line; None if a rule fails without it
    usual: Match | None  # `bot` in its place, where there is a house
    together: Match | None = None  # a table of learners, unless a rule fails there
    against_best: Sums | None = None


def _loss(match: Match, other: Match) -> float:
    """The share of games by which the first clearly did worse, or else 0."""
    gain = match.gain_over(other)
    return max(0.0, -(gain.mean or 0)) if gain.is_clear(1) else 0.0


def has_learned(rules: Rules) -> bool:
    return STRATEGY in rules.ruleset.strategies


def strategy_for(rules: Rules, lines: Sequence[LearnedLine]) -> str:
    """The text that goes on top of these rules. The learner carries on from any earlier lesson."""
    text = strategy_text(lines)
    if has_learned(rules):
        return f"extend {text}".replace("as `bot` does", "as it did before", 1)
    return text


@dataclass
class Tutor:
    """Its methods raise FailedGame if a rule fails between bots.

    Whatever stops one of them, `lesson` is the best so far, and is sound as rules.
    """

    rules: Rules
    seats: Sequence[Seat]
    seed: int
    budget: int | None
    jobs: int
    lesson: Lesson = field(default_factory=Lesson)
    dropped: list[Dropped] = field(default_factory=list)
    teacher: Teacher | None = None

    def try_rules(self) -> None:
        """Comes first, so that a rule that fails is not found only after minutes."""
        if not why_not_native():  # which the learner refuses at once
            self._try_out(self._matches(self.rules), "bot", "bot")

    def learn(self, show_progress: ShowProgress) -> None:
        from moviesdsl.players.learning.learner import learn  # numpy is slow to import

        lesson = learn(
            self.rules, self.seats, self.seed, self.budget, self.jobs, show_progress, self.teacher
        )
        self.lesson = replace(lesson, lines=self._well_formed(lesson.lines))

    def try_lines(self) -> None:
        """Drops each line that makes a rule fail, against `bot`, itself or `random`."""
        opponents = ["bot", STRATEGY, "random"]
        while self.lesson.lines and opponents:
            matches = self._matches(self._taught(self.lesson.lines), STRATEGY, "random")
            while opponents and self._stands_up_to(matches, opponents[0]):
                del opponents[0]

    def measure(self, show_progress: ShowProgress) -> Measures | None:
        """Drops each line that it measures as a loss. None if no line is left."""
        while lines := self.lesson.lines:
            matches, lacking = self._lacking_each()
            games = _MEASURED_GAMES
            try:
                games = self._games_to_measure(matches)
                whole = matches.play(
                    STRATEGY, "bot", games, lambda done: show_progress(done / (len(lines) + 1))
                )
            except FailedGame as failed:
                self._drop_for(failed, "bot", games)
                continue
            usual = matches.play("bot", "bot", games) if matches.sides.house else None
            measures = Measures(whole, [], usual)
            for place, name in enumerate(lacking, 1):
                show_progress(place / (len(lacking) + 1))
                try:
                    measures.without.append(matches.play(name, "bot", games))
                except FailedGame:
                    measures.without.append(None)
            if not self._drop_losses(measures, 1 / matches.sides.count):
                return measures._replace(together=self._together(matches))
            self.try_lines()  # the lines after it now answer in more places
        return None

    def against_teacher(self) -> Sums | None:
        program = self._taught(self.lesson.lines).program
        return self.teacher.shares_of(STRATEGY, program()) if self.teacher else None

    def _together(self, matches: Matches) -> Match | None:
        """Lines that wait for `bot` to slip can wait for one another for ever."""
        try:
            games = min(_TRY_OUT_GAMES, matches.games_within(_TRY_OUT_TURNS, STRATEGY, STRATEGY))
            return matches.play(STRATEGY, STRATEGY, max(_FEWEST_GAMES, games))
        except FailedGame:
            return None

    def _drop_losses(self, measures: Measures, fair_share: float) -> bool:
        """Drops the worst line only, as the others' worth may rest on it. False if none loses."""
        whole, lines = measures.whole, self.lesson.lines
        losses = [_loss(whole, lacking) if lacking else 0.0 for lacking in measures.without]
        if worst := max(losses):
            place, size = losses.index(worst), rough(100 * worst)
            reason = f"with it `{STRATEGY}` won {size} fewer in 100 games against `bot`."
            self._drop(Dropped(lines[place], reason), place)
            return True
        # Two bad lines can cover for each other, so that neither is missed.
        if measures.usual:
            is_worse = _loss(whole, measures.usual) > 0
        else:
            is_worse = (whole.wins.wilson() or [0, 1])[1] < fair_share
        if not is_worse or has_learned(self.rules):  # the older lines may be to blame
            return False
        for line in lines:
            self._drop(Dropped(line, "the lines together lost to `bot`."), 0)
        return True

    def _games_to_measure(self, matches: Matches) -> int:
        strategies = len(self.lesson.lines) + 1
        games = min(
            _MEASURED_GAMES,
            self.lesson.games // strategies,
            matches.games_within(_MEASURED_TURNS // strategies, STRATEGY, "bot"),
        )
        return max(_FEWEST_GAMES, round(games, -2 if games >= 200 else -1))

    # ---- The lines as rules

    def _taught(self, lines: Sequence[LearnedLine]) -> Rules:
        return self.rules.plus(_FILE, strategy_for(self.rules, lines))

    def _matches(self, rules: Rules, *kinds: str) -> Matches:
        return Matches(rules, self.seats, ["bot", *kinds], self.seed, self.jobs)

    def _lacking_each(self) -> tuple[Matches, list[str]]:
        """For the whole strategy, and for one without each line, whose names it gives."""
        lines = self.lesson.lines
        rules, names = self._taught(lines), [f"without line {n + 1}" for n in range(len(lines))]
        # These share the checked lines, including those of earlier lessons in other files.
        rules.ruleset.strategies += names
        for question in rules.ruleset.questions:
            question.tactics += [
                replace(tactic, strategy=name)
                for place, name in enumerate(names)
                for tactic in question.tactics
                if tactic.strategy == STRATEGY
                if self._line_at(tactic.function.span, lines) != place
            ]
        return self._matches(rules, STRATEGY, "random", *names), names

    def _line_at(self, span: Span | None, lines: list[LearnedLine]) -> int | None:
        if span is None or span.source.name != _FILE:
            return None
        ends = (len(strategy_for(self.rules, lines[: n + 1])) for n in range(len(lines)))
        return next((n for n, end in enumerate(ends) if span.start < end), None)

    def _well_formed(self, lines: list[LearnedLine]) -> list[LearnedLine]:
        lines = list(lines)
        while True:
            try:
                self._taught(lines)
                return lines
            except Mistake as slip:
                if (place := self._line_at(slip.diagnostics[0].span, lines)) is None:
                    raise
                self.dropped.append(
                    Dropped.for_error(lines.pop(place), slip.diagnostics[0].message)
                )

    # ---- Rules that fail

    def _try_out(self, matches: Matches, kind: str, against: str) -> None:
        games = min(_TRY_OUT_GAMES, matches.games_within(_TRY_OUT_TURNS, kind, against))
        matches.play(kind, against, games)

    def _stands_up_to(self, matches: Matches, against: str) -> bool:
        """If not, a line has been dropped."""
        try:
            self._try_out(matches, STRATEGY, against)
        except FailedGame as failed:
            return not self._drop_for(failed, against, _TRY_OUT_GAMES)
        return True

    def _drop_for(self, failed: FailedGame, against: str, games: int) -> bool:
        """False if the blame is `random`'s, which breaks these rules whoever it plays."""
        lines, problem = self.lesson.lines, failed.slip.diagnostics[0]
        place, reason = self._line_at(problem.span, lines), problem.message
        if place is None:
            matches, lacking = self._lacking_each()
            try:
                usual = "bot" if against == STRATEGY else against
                matches.play("bot", usual, max(games, _TRY_OUT_GAMES * _LONGER_ALIBI))
            except FailedGame:
                if against == "random":
                    return False
                raise
            lasted = [
                self._lasts(matches, name, name if against == STRATEGY else against, games)
                for name in lacking
            ]
            place = lasted.index(max(lasted))
            reason += f" ({problem.span.place})" if problem.span else ""
        self._drop(Dropped.for_error(lines[place], reason), place)
        return True

    def _drop(self, dropped: Dropped, place: int) -> None:
        lines = self.lesson.lines
        self.lesson = replace(self.lesson, lines=lines[:place] + lines[place + 1 :])
        self.dropped.append(dropped)

    def _lasts(self, matches: Matches, kind: str, against: str, games: int) -> int:
        """How many games go by before a rule fails."""
        try:
            return len(matches.play(kind, against, games).shares)
        except FailedGame as failed:
            return failed.game - 1
