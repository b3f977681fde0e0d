"""The value of an expression whose odds are wanted: as numbers, and in games played on."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function, Value, as_value, blank, get, select
from moviesdsl.engine.core.stepping import NOT_AT_ALL, ODDS, TO_THE_END, Memory
from moviesdsl.engine.lower import numbers, text
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.builtins import is_number
from moviesdsl.engine.lower.expressions import Expressions
from moviesdsl.engine.lower.frame import Whole
from moviesdsl.engine.lower.memory import increase, mix, recall, remember
from moviesdsl.engine.lower.stepping import codec, pins
from moviesdsl.engine.lower.stepping.modes import ROLLING_OUT, Counter, reseed
from moviesdsl.engine.lower.stepping.rollouts import Rollouts, is_over

_ROOM = Memory.COUNTERS // 2  # for results; the rest is for one that is as long as a text can be
_COST_OF_A_RESULT = 16  # steps


def result_of(whole: Whole) -> Function:
    """It gives a numerator and a denominator; or for what is no number, two zeros and a text."""
    function, kind = whole.library.ruleset.snippets[ODDS]

    def write(b: Builder) -> Value:
        assert function.formula
        b.span = function.span
        found = Expressions(whole, b, {}).exact(function.formula)
        if kind.is_number or kind.family == "percentage":
            return codec.written(b, *numbers.reduced(b, numbers.kept(b, numbers.bounded(b, found))))
        value, one = b.keep(found.top), as_value(1)
        if kind.family == "yes or no":
            return codec.written(b, value, one)
        if kind.family == "face":
            with b.when(is_number(value)):
                b.give(codec.written(b, get(layout.NUMBER, value), one))
        return codec.written(b, as_value(0), as_value(0), b.let(text.show(b, value, kind)))

    return define(whole.library, "result", [], codec.NUMBERS, write)


class Samples:
    def __init__(self, rollouts: Rollouts, result: Function) -> None:
        self._rollouts, self._result = rollouts, result

    def sample(
        self, b: Builder, seed: Value, samples: Value, last_turn: Value, allowance: Value
    ) -> Value:
        """Plays on with the strategies that are the script's first answer, one for each seat.

        Gives what was spent and how many games failed, and then each result after its length. That
        is 0 for a game which should have ended and did not.
        """
        has_room = (recall(Counter.SLOTS_USED) < _ROOM) & (recall(Counter.SPENT) < allowance)
        with b.repeat((recall(Counter.TRIED) < samples) & has_room):
            sample = b.let(recall(Counter.TRIED), "sample")
            increase(b, Counter.TRIED, 1)
            own = b.let(mix(seed, sample), "own")
            with b.when(~b.call(self._rollouts.find, own, sample).same(codec.ABSENT)):
                increase(b, Counter.ROLLOUTS, 1)  # so that one which fails stays counted
                result = self._play(b, own, last_turn)
                increase(b, Counter.ROLLOUTS, -1)
                with b.when(~get(pins.IS_ASTRAY)), b.each(codec.written(b, result)) as number:
                    remember(b, recall(Counter.SLOTS_USED), number)
                    increase(b, Counter.SLOTS_USED, 1)
        found = codec.written(b, recall(Counter.SPENT), recall(Counter.ROLLOUTS))
        with b.counting(recall(Counter.SLOTS_USED)) as place:
            b.push(found, recall(place))
        return found

    def _play(self, b: Builder, seed: Value, last_turn: Value) -> Value:
        with b.when(~last_turn.same(NOT_AT_ALL) & ~is_over()):
            turns = select(last_turn.same(TO_THE_END), limits.TURNS, last_turn - get(layout.TURN))
            self._rollouts.play_on(b, ROLLING_OUT, seed, 0, turns)
        result = b.let(blank(codec.NUMBERS), "result")
        with b.when(~last_turn.same(TO_THE_END) | is_over()):
            reseed(b, mix(seed, 0))
            b.set(layout.STEPS, limits.STEPS_PER_TURN)
            b.assign(result, b.call(self._result))
            increase(
                b, Counter.SPENT, (-get(layout.STEPS) + limits.STEPS_PER_TURN) // _COST_OF_A_RESULT
            )
        return result
