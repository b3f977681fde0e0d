"""Plays game after game with no one watching."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property, partial
from threading import Event, Lock
from typing import Any, Literal

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Label, Mistake, mistake
from moviesdsl.engine.core.module import SHAPE_FIGURES, Following, Formula
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import Fault, explained
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.game import Game, Stopped
from moviesdsl.engine.machine.outcomes import Batches, Outcome, Outcomes, is_summed
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments.repeats import Repeats
from moviesdsl.players.seats import Mind, Seat, Seated, bot_mind, searches

Engine = Literal["native", "python"]


class _Followed(Seated):
    def __init__(self, minds: Sequence[Mind], note: Callable[[Game], None]) -> None:
        super().__init__(minds)
        self._note = note

    def turn_begins(self, game: Game) -> None:
        self._note(game)


class _Stoppable(Seated):
    """For a thread, which never hears Ctrl-C."""

    def __init__(self, minds: Sequence[Mind], stop: Event) -> None:
        super().__init__(minds)
        self._stop = stop

    def turn_begins(self, game: Game) -> None:
        if self._stop.is_set():
            raise Stopped

    def answer(self, asked: Asked) -> Any:
        if self._stop.is_set():
            raise Stopped
        return super().answer(asked)


class Runner:
    """For seats of any kind but `human` and `exec:`."""

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        max_turns: int = limits.TURNS,
        tracks: Sequence[str] = (),
        engine: Engine = "native",
        spare_kinds: Sequence[str] = (),
        has_shape: bool = False,
        is_second: bool = False,
    ) -> None:
        """It can be reseated with its seats' kinds, and with the spare ones."""
        self.rules, self.seats, self.max_turns = rules, seats, max_turns
        self._kinds = {*spare_kinds, *(seat.kind for seat in seats)}
        self._one_at_a_time = Lock()  # Python compiles as it plays, and those reseated share that
        self._wants_native = engine == "native" and not why_not_native()
        self._has_shape = has_shape
        minds = [bot_mind(seat.kind, rules.ruleset.strategies, is_second) for seat in seats]
        self.host = _Followed(minds, self._note) if has_shape else Seated(minds)
        self.program = rules.program(has_counters=True)
        self._tracks = tracks
        self.tracked = [self.program.snippets.get(text) for text in tracks]
        self.counts = [0] * len(self.program.counted)
        self.played_in_python = 0
        self._stop = Event()
        self.scoring_slip = ""  # once a scoring line has failed between turns, none is read again

    @property
    def _following(self) -> Following:
        return self.program.following(not self.scoring_slip)

    def _note(self, game: Game) -> None:
        """What `passes/following.py` does in native code, which leaves a failure to this."""
        counts, game.counts = game.counts, [0] * len(game.counts)
        try:
            game.table.call(self._following.note)
        except Fault as fault:
            slip = explained(fault, self.program).diagnostics[0]
            place = f"{slip.span.source.name}:{slip.span.line}: " if slip.span else ""
            self.scoring_slip = f"{place}{slip.message}"
            vars(self).pop("_native", None)
        finally:
            game.counts = counts

    @cached_property
    def _native(self) -> Batches | None:
        """A seat that searches plays out natively, and its own game is little work."""
        if not self._wants_native or self.host.looks_back:
            return None
        numbers = self.program.strategy_numbers
        strategies = {seat.name: numbers[seat.kind] for seat in self.seats}
        spare = [numbers[kind] for kind in self._kinds]
        following = self._following if self._has_shape else None
        return self.rules.programs.batches(strategies, self.tracked, spare, following)

    def reseated(self, kinds: Sequence[str], stop: Event | None = None) -> Runner:
        """Another runner, with no more compiling. Each can `play_all` in a thread of its own.

        Once `stop` is set it soon gives up, and its outcomes are worthless.
        """
        assert self._kinds.issuperset(kinds) and not self.host.looks_back and not self._has_shape
        with self._one_at_a_time:
            native, other = self._native, copy(self)
        other.seats = [Seat(seat.name, kind) for seat, kind in zip(self.seats, kinds, strict=True)]
        other._stop = stop or Event()
        other.host = _Stoppable(
            [bot_mind(kind, self.program.strategies) for kind in kinds], other._stop
        )
        other.counts, other.played_in_python = [0] * len(self.counts), 0
        if native:
            numbers = [self.program.strategy_numbers[kind] for kind in kinds]
            other._native = native.reseated(numbers, other._stop)
        return other

    @property
    def engine(self) -> Engine:
        is_native = self._native or (self._wants_native and self.host.looks_back)
        return "native" if is_native else "python"

    def repeats(self, games: int, distinct: int) -> Repeats:
        """Says what it means that so many of these seats' games were different."""
        questions = self.rules.ruleset.questions
        kinds = {*(seat.kind for seat in self.seats), *self.program.seating.strategies} - {"random"}
        written = {tactic.strategy for question in questions for tactic in question.tactics}
        has_strategy = any(
            searches(kind, self.program.strategies) or written & {kind, "bot"} for kind in kinds
        )
        asks = bool(questions)
        return Repeats(games, distinct, len(self.seats), asks, asks and has_strategy)

    def play(self, seed: int) -> Game:
        """The very game that `movies play --seed` gives. Raises Mistake if a rule fails."""
        game = Game(self.program, [seat.name for seat in self.seats], seed, self.host)
        game.counts = self.counts
        self.played_in_python += 1
        game.run(self.max_turns)
        return game

    def new_outcomes(self) -> Outcomes:
        seats = len(self.seats) + len(self.program.seating.house)
        return Outcomes.empty(seats, len(self.tracked), SHAPE_FIGURES if self._has_shape else 0)

    def play_all(self, seeds: range, outcomes: Outcomes) -> None:
        """The seeds count up, from 0 or more. If a rule fails, `outcomes` has those before."""
        while seeds and not self._stop.is_set():
            native = self._native
            done = native.play(seeds, self.max_turns, outcomes, self.counts) if native else 0
            if not done and not self._stop.is_set():
                with self._one_at_a_time:
                    outcomes.add(self._outcome(self.play(seeds[0])))
            seeds = seeds[done or 1 :]

    def _outcome(self, game: Game) -> Outcome:
        result, table = game.result(), game.table
        tracked = tuple(map(partial(self._track, game), self._tracks, self.tracked))
        return Outcome(
            game.seed,
            result.ending,
            result.turns,
            table.round_started,
            table.opener.seat - 1 if table.opener else 0,
            tuple(player.seat - 1 for player in table.winners if result.ending),
            tuple(result.scores.values()),
            tracked,
            tuple(table.call(self._following.figures)) if self._has_shape else (),
            int.from_bytes(game.digest.to_bytes(8), signed=True),  # as the native engine reads it
        )

    def _track(self, game: Game, text: str, formula: Formula | None) -> Any:
        if formula is None or not game.ending:
            return None
        try:
            value = game.table.call(formula.function)
            if formula.kind.exact:
                return Fraction(*value)
            return value if is_summed(formula.kind) else show(game.table, value, formula.kind)
        except Fault as fault:
            raise self._blaming_option(text, fault) from None

    def _blaming_option(self, text: str, fault: Fault) -> Mistake:
        """The game itself went well, so the rules are not at fault even if it fails in them."""
        option = self.rules.ruleset.snippets[text][0].span.source
        inner, message = explained(fault, self.program).diagnostics[0].span, fault.message
        cure = f"The game itself ended as it should. Change what {option.name} measures."
        if message == limits.OUT_OF_STEPS[0]:
            message = f"It takes more than the limit of {limits.STEPS_PER_TURN:,} steps."
        message = f"{option.name} cannot be worked out. {message}"
        if inner is None or inner.source is option:
            return mistake(inner or option.whole(), message, cure)
        label = Label(inner, "That leads here, where it goes wrong.")
        return mistake(option.whole(), message, cure, label)

    def take_counts(self) -> tuple[Counter[int], Counter[str]]:
        """Since the last call: how often each of `counted` fired, and what strategies left open."""
        counts, self.counts = self.counts, [0] * len(self.counts)
        fired, unanswered = Counter[int](), Counter[str]()
        for place, (each, times) in enumerate(zip(self.program.counted, counts, strict=True)):
            if each.sort != "question":
                fired[place] = times
            elif times:
                unanswered[each.name] += times
        return fired, unanswered
