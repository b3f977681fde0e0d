"""Imagined games: one that a seat cannot tell from the real one so far, and then played on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import Local, Operand, Value, apply, get, select
from moviesdsl.engine.core.module import EntryPoints
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import (
    ARRIVED,
    LOST,
    OVER,
    PAUSED,
    TO_ITS_END,
    WHOLE_REWARD,
    Memory,
    Script,
)
from moviesdsl.engine.core.types import BOOL, INT, NONE, PLAYER
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, mix, recall, remember
from moviesdsl.engine.lower.ranking import share_of_win, side_scores, with_partners
from moviesdsl.engine.lower.stepping import pins, watching
from moviesdsl.engine.lower.stepping.codec import ABSENT
from moviesdsl.engine.lower.stepping.modes import (
    HORIZON,
    MODE,
    ON_TRIAL,
    RERUNNING,
    ROLLING_OUT,
    SEED,
    Counter,
    aside,
    is_imagined,
    reseed,
    rows_in,
    scripted,
)
from moviesdsl.engine.lower.stepping.stops import Stops, report

STEPS_PER_COST = 16
COST_OF_A_FAILURE = 2_000  # it is a trap, and another call
_COST_OF_A_SAMPLE = 32
_TRIES_FOR_A_SAMPLE = 256
_FAILURES_BEFORE_GIVING_UP = 24  # if no sample has been finished


class Rollouts:
    def __init__(
        self, library: Library, stops: Stops, entry_points: EntryPoints, has_chance: bool
    ) -> None:
        self._stops, self.scores, self._has_chance = stops, entry_points.scores, has_chance
        seed, guess = ([Local(name, INT) for _ in range(2)] for name in ("seed", "guess"))
        self.begin = define(library, "begin", [seed[0], guess[0]], BOOL, self._begin)
        self.find = define(library, "find", [seed[1], guess[1]], INT, self._find)
        self.spend = define(library, "spend", [Local("steps", INT)], NONE, self._spend)

    def _begin(self, b: Builder, seed: Value, guess: Value) -> Value:
        """Goes back to the position, and plays its turn again if the script has any guesses."""
        increase(b, Counter.SPENT, _COST_OF_A_SAMPLE)
        b.do(Op.RESTORE)
        b.give_if(rows_in(Script.PINS).same(0), True)
        reseed(b, seed)
        b.set(MODE, RERUNNING)
        viewer = apply(Op.ONLY, scripted(Script.SEAT))
        b.set(watching.WATCHERS, select(scripted(Script.IS_FOR_ALL) > 0, watching.EVERYONE, viewer))
        pins.load(b, guess)
        b.call(self._stops.resume)
        mover, target, wanted = get(stepping.MOVER), *map(scripted, (Script.TARGET, Script.HISTORY))
        has_ended = mover.same(PAUSED) | mover.same(OVER)
        b.give_if(
            get(pins.IS_ASTRAY) | ~select(target.same(TO_ITS_END), has_ended, mover.same(ARRIVED)),
            False,
        )
        return wanted.same(0) | watching.history(b, scripted(Script.SEAT)).same(wanted)

    def _find(self, b: Builder, seed: Value, guess: Value) -> int:
        """Begins a sample, and gives the seed that begins it again."""
        with b.counting(_TRIES_FOR_A_SAMPLE) as attempt:
            own = b.let(mix(seed, attempt), "own")
            b.give_if(b.call(self.begin, own, guess), own)
        return ABSENT

    def _spend(self, b: Builder, steps: Value) -> None:
        """Reseeds each turn, so two lines of play meet the same dice however many each used."""
        with aside(b, is_imagined()):
            increase(b, Counter.SPENT, steps // STEPS_PER_COST + 1)
            if self._has_chance:
                reseed(b, get(SEED) + get(layout.TURN))

    def play_on(self, b: Builder, mode: int, seed: Value, answer: Operand, turns: Value) -> None:
        """`answer` counts from 1 among the script's. It plays so many turns beyond this one."""
        b.set(MODE, mode)
        b.set(SEED, seed)
        b.set(ON_TRIAL, answer)
        b.set(HORIZON, get(layout.TURN) + turns)
        reseed(b, seed)
        b.call(self._stops.resume)

    def winners(self, b: Builder, scores: Value) -> Value:
        """The scores decide, if the game is not over."""
        winners = b.let(get(layout.WINNERS), "winners")
        with b.when(~is_over()):
            b.assign(winners, b.new_list(PLAYER))
            top = b.let(0, "top")
            with b.each(get(layout.PLAYERS)) as player:
                score = b.let(scores.item(get(layout.SEAT, player) - 1), "score")
                with b.when(winners.length.same(0) | (score > top)):
                    b.assign(winners, b.new_list(PLAYER))
                    b.assign(top, score)
                with b.when(score.same(top)):
                    b.push(winners, player)
            if b.library.ruleset.seating.teams:
                b.assign(winners, with_partners(b, winners))
        return winners

    # ---- Entries

    def rerun(self, b: Builder, seed: Value, tries: Value) -> Value:
        with b.repeat(recall(Counter.TRIED) < tries):
            increase(b, Counter.TRIED, 1)
            with b.when(b.call(self.begin, mix(seed, recall(Counter.TRIED)), seed)):
                b.give(report(b))
        b.do(Op.RESTORE)
        b.set(stepping.MOVER, LOST)
        return report(b)

    def matches(self, b: Builder, seed: Value, tries: Value) -> Value:
        with b.repeat(recall(Counter.TRIED) < tries):
            increase(b, Counter.TRIED, 1)
            is_match = b.call(self.begin, mix(seed, recall(Counter.TRIED)), seed)
            increase(b, Counter.FINISHED, select(is_match, 1, 0))
        return watching.alone(recall(Counter.FINISHED))

    def roll_out(
        self, b: Builder, seed: Value, samples: Value, turns: Value, allowance: Value
    ) -> Value:
        """Plays on by `bot`, after the script's first answer if it has one."""

        def play(own: Value, sample: Value) -> Iterator[Callable[[Value], Value]]:
            with b.when(~b.call(self.find, own, sample).same(ABSENT)):
                self.play_on(b, ROLLING_OUT, own, rows_in(Script.ANSWERS), turns)
                with b.when(~get(pins.IS_ASTRAY)):
                    winners = self.winners(b, side_scores(b, b.call(self.scores)))
                    yield lambda player: share_of_win(b, player, winners, WHOLE_REWARD)

        return sampled_shares(b, seed, samples, allowance, contextmanager(play))


def sampled_shares(
    b: Builder,
    seed: Value,
    samples: Value,
    allowance: Value,
    play: Callable[[Value, Value], AbstractContextManager[Callable[[Value], Value]]],
) -> Value:
    """`play` takes a seed and a sample's number. Inside it, it gives what finds a seat's share.

    Gives what was spent and how many games were cut short. Then, for each sample that fitted,
    gives its number and each seat's share of the win.
    """
    width = get(layout.ALL_SEATS).length + 1
    note_any_failure(b)
    with b.repeat((recall(Counter.TRIED) < samples) & may_go_on(recall(Counter.SPENT) < allowance)):
        sample = b.let(recall(Counter.TRIED), "sample")
        increase(b, Counter.TRIED, 1)
        with play(b.let(mix(seed, sample), "own"), sample) as share_of:
            row = b.let(recall(Counter.FINISHED) * width + Memory.RESULTS.value, "row")
            remember(b, row, sample)
            with b.each(get(layout.ALL_SEATS)) as player:
                remember(b, row + get(layout.SEAT, player), share_of(player))
            increase(b, Counter.CUT_SHORT, select(is_over(), 0, 1))
            increase(b, Counter.FINISHED, 1)
    found = b.new_list(INT, 64)
    b.push(found, recall(Counter.SPENT))
    b.push(found, recall(Counter.CUT_SHORT))
    with b.counting(recall(Counter.FINISHED) * width) as place:
        b.push(found, recall(place + Memory.RESULTS.value))
    return found


def is_over() -> Value:
    return get(layout.ENDING).length > 0


def note_any_failure(b: Builder) -> None:
    increase(b, Counter.SPENT, select(recall(Counter.TRIED) > 0, COST_OF_A_FAILURE, 0))


def may_go_on(has_budget: Value) -> Value:
    """Until a sample has been finished, it tries a fixed number, whatever the budget."""
    has_hope = recall(Counter.TRIED) < _FAILURES_BEFORE_GIVING_UP
    return select(recall(Counter.FINISHED) > 0, has_budget, has_hope)
