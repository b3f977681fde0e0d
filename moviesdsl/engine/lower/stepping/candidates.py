"""The whole answers that a network weighs, at a question of an imagined game."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Const, Local, Value, apply, as_value, get, select
from moviesdsl.engine.core.module import RANDOM
from moviesdsl.engine.core.network import MOST_CANDIDATES, Room
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import WHOLE_REWARD
from moviesdsl.engine.core.types import BOOL, list_of
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.memory import recall, remember
from moviesdsl.engine.lower.options import Given
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.stepping.codec import NUMBERS
from moviesdsl.engine.lower.stepping.modes import by_dice, own_luck
from moviesdsl.engine.lower.stepping.stops import Stops
from moviesdsl.engine.lower.strategies import Strategies, house_strategies

_TRIES = 1_024  # at listing the answers
_MORE_IF_SEALED = 3  # times the exploring, which is all that it learns of those from
_SAMPLED, _SAMPLED_WITH_WORDS = 16, 7  # where they are too many to list


def explores(b: Builder, times: int = 1) -> Value:
    return by_dice(b, WHOLE_REWARD) < recall(Room.EXPLORES) * times


class Candidates:
    """For one question. It stops twice, so that answers are listed only if they are wanted."""

    def __init__(self, strategies: Strategies, stops: Stops, is_weighed: bool, has_hidden: bool):
        self._strategies, self._stops, self._is_weighed = strategies, stops, is_weighed
        self._options, self._question = options, question = strategies.options, strategies.question
        # With secrets a network judges less well, so a strategy's word counts for something.
        self._has_usual = has_hidden and bool(question.tactics)
        listed = Local("options", list_of(options.type))
        self.answer = options.define(
            "weighed", options.type, self._answer, Local("is_sealed", BOOL), listed
        )
        self.in_place_of_actions = options.define(
            "weighed openly",
            options.type,
            lambda b, given, it: b.call(self.answer, False, it, *given),
            Local("options", listed.type),
        )

    def _by(self, b: Builder, strategy: Value | int, given: Given, options: Value) -> Value:
        return b.call(self._strategies.by_seat, strategy, own_luck(b), options, *given)

    def _answer(self, b: Builder, given: Given, is_sealed: Value, options: Value) -> Value:
        for own in house_strategies(b, given[0]):
            b.give(self._by(b, own, given, options))
        if not self._is_weighed:
            return self._by(b, recall(Room.STRATEGY), given, options)
        if bots_pass := self._strategies.bots_pass:
            b.give_if(b.call(bots_pass, *given), self._options.passed)
        seat = b.let(get(layout.SEAT, given[0]), "seat")
        self._stops.stop(b, seat)
        remember(b, Room.HAS_USUAL, int(self._has_usual))
        with b.when(is_sealed):
            strategy = b.let(
                select(explores(b, _MORE_IF_SEALED), RANDOM, recall(Room.STRATEGY)), "strategy"
            )
            answer = self._by(b, strategy, given, options)
            self._stops.stop(b, seat, Const([0], NUMBERS))
            b.give(answer)
        ways = self._ways(b, given, options)
        if self._has_usual:
            usual = self._by(b, recall(Room.STRATEGY), given, options)
            ways = b.let(codec.joined(apply(Op.LIST, usual, type=ways.type), ways), "ways")
        return ways.item(self._stops.stop(b, seat, apply(Op.RANGE, 0, ways.length, type=NUMBERS)))

    def _ways(self, b: Builder, given: Given, options: Value) -> Value:
        question, own, type = self._question, self._options, self._options.type
        if question.is_optional and type == BOOL:
            return Const([False, True], list_of(BOOL))
        ways, is_whole = b.let(options, "ways"), b.let(True, "is_whole")
        has_words = any(blank.style == "text" for blank in question.blanks)
        if has_words:
            b.assign(is_whole, False)
        elif not own.is_listed:
            found, has_run_out = own.search(b, given, 4 * MOST_CANDIDATES, _TRIES)
            b.assign(is_whole, ~has_run_out & (found.length < 4 * MOST_CANDIDATES))
            is_plain_list = type.item and not (type.key or type.holds_records)
            b.assign(ways, codec.without_repeats(b, found, None) if is_plain_list else found)
        with b.when(~is_whole | (ways.length > MOST_CANDIDATES)):
            b.assign(ways, b.new_list(type, _SAMPLED))
            with b.counting(as_value(_SAMPLED_WITH_WORDS if has_words else _SAMPLED)) as place:
                b.set(layout.STEPS, limits.STEPS_PER_TURN)
                strategy = b.let(select(place > 0, RANDOM, recall(Room.STRATEGY)), "strategy")
                b.push(ways, self._by(b, strategy, given, options))
        b.set(layout.STEPS, limits.STEPS_PER_TURN)
        if question.can_pass:
            b.assign(ways, codec.joined(apply(Op.LIST, own.passed, type=ways.type), ways))
        return ways
