"""What takes the place of asking: a stop with a way for each legal answer, or a seat's strategy."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial

from moviesdsl.common import limits
from moviesdsl.engine.core import graph, layout
from moviesdsl.engine.core.form import (
    TRUE,
    Const,
    Function,
    Local,
    Operand,
    Value,
    apply,
    as_value,
    blank,
    get,
)
from moviesdsl.engine.core.graph import MOST_ANSWERS, MOST_WAYS, Trouble
from moviesdsl.engine.core.module import RANDOM
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import FIRST_TOPIC
from moviesdsl.engine.core.types import BOOL, NONE, PLAYER, Role, list_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.blanks import SHAPES, Several
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.exact import whims
from moviesdsl.engine.lower.exact.shortcuts import can_be_tidied, tidied
from moviesdsl.engine.lower.exact.stops import Stops, follow, is_following
from moviesdsl.engine.lower.options import Given, Options
from moviesdsl.engine.lower.questions import Asking
from moviesdsl.engine.lower.stepping import codec, watching
from moviesdsl.engine.lower.stepping.actions import may_go_by_order
from moviesdsl.engine.lower.stepping.hearing import Hearing
from moviesdsl.engine.lower.stepping.modes import aside
from moviesdsl.engine.lower.strategies import SPEAKS_UP_ONCE_IN, has_replied, house_strategies
from moviesdsl.language.checker import typed as t

_WORK_OF_A_TRY = 16  # in steps
_PLAYERS = list_of(PLAYER)
# A bot tries answers at random until one is legal, and gives up in the end. If at least one in so
# many is legal, the chance that it gives up is too small for a double to show.
_LEGAL_ONE_IN, _LEGAL_ONE_IN_IF_IT_MAY_PASS = 50, 2


class _Arrangements(Several):
    """Each choice of items, in each of its orders."""

    @contextmanager
    def each(self) -> Iterator[Value]:
        with super().each() as chosen, _each_order(self.b, chosen) as arranged:
            yield arranged


@contextmanager
def _each_order(b: Builder, chosen: Value) -> Iterator[Value]:
    order = lists.copy_of(b, apply(Op.RANGE, 0, chosen.length, type=codec.NUMBERS))
    with b.repeat():
        arranged = b.new_list(chosen.type.items, chosen.length, "arranged")
        with b.each(order) as place:
            b.push(arranged, chosen.item(place))
        yield arranged
        b.leave_if(~_next_order(b, order))


def _loosened(question: t.Question) -> t.Question:
    """Allows each list that it would allow in some order, and perhaps more."""

    def loose(condition: t.Expression) -> t.Expression:
        if not may_go_by_order(
            replace(question, requirements=[t.Requirement(condition, condition)]), 0
        ):
            return condition
        if isinstance(condition, t.Op) and condition.name in ("and", "or"):
            return replace(condition, arguments=[*map(loose, condition.arguments)])
        return t.Const(condition.span, condition.kind, True)

    loosened = [replace(it, condition=loose(it.condition)) for it in question.requirements]
    return replace(question, requirements=loosened)


@helper(BOOL)
def _next_order(b: Builder, order: Value) -> bool:
    """Changes it to the next permutation, unless it is the last."""

    def swap(one: Value, other: Value) -> None:
        kept = b.let(order.item(one), "kept")
        b.do(Op.PUT_ITEM, order, one, order.item(other))
        b.do(Op.PUT_ITEM, order, other, kept)

    rise, last = b.let(order.length - 2, "rise"), b.let(order.length - 1, "last")
    with b.repeat((rise >= 0) & (order.item(rise) > order.item(rise + 1))):
        b.assign(rise, rise - 1)
    b.give_if(rise < 0, False)
    higher = b.let(last, "higher")
    with b.repeat(order.item(higher) < order.item(rise)):
        b.assign(higher, higher - 1)
    swap(rise, higher)
    with b.counting((last - rise) // 2) as done:
        swap(b.let(rise + 1 + done), b.let(last - done))
    return True


class Answers:
    """For one question."""

    def __init__(self, asking: Asking, stops: Stops, place: int, is_unordered: bool) -> None:
        self._asking, self._stops, self._place = asking, stops, place
        self._options, self._question = options, question = asking.options, asking.question
        type, listed = options.type, list_of(options.type)
        self._is_tidied = is_unordered and can_be_tidied(type)
        is_ordered = not is_unordered and any(it.style == "several" for it in question.blanks)
        # Few choices may be allowed, and each has very many orders.
        self._is_arranged_last = is_ordered and not question.record
        if self._is_arranged_last:
            self._every = Options(asking.whole, _loosened(question))
        else:
            self._every = Options(
                asking.whole, question, SHAPES | ({"several": _Arrangements} if is_ordered else {})
            )
        self._hearing = Hearing(asking, True, place) if stops.goal.keeps_histories else None
        self.offered = options.library.extra_field(self, "offered", listed, Role.SCRATCH)

        def taking(name: str, write: Callable[..., Operand], *first: Local) -> Function:
            return options.define(name, type, write, *first, Local("options", listed))

        self.ask = taking("listed", self._ask, Local("sealed", _PLAYERS))
        self._answer = taking("answer", self._give_answer)
        self._by_strategy = cache(lambda it: taking("by strategy", partial(self._play, it)))
        self._at_random = taking("at random", self._guess)
        first = Local("answer", type), Local("sealed", _PLAYERS)
        self.forced = options.define("was forced", NONE, self._forced, *first)

    def _ask(self, b: Builder, given: Given, sealed: Value, options: Value) -> Value:
        if hearing := self._hearing:
            key = watching.next_key(b, as_value(hearing.topic), get(layout.SEAT, given[0]))
            hearing.put(b, given, options)
        answer = b.call(self._answer, options, *given)
        answer = tidied(b, answer) if self._is_tidied else answer
        if hearing:
            hearing.note(b, key, given[0], sealed, options, answer)
        return answer

    def _forced(self, b: Builder, given: Given, answer: Value, sealed: Value) -> None:
        with aside(b, is_following()):
            follow(b, FIRST_TOPIC + self._place, answer)
        if self._hearing:
            self._hearing.note_forced(b, given, answer, sealed)

    def _give_answer(self, b: Builder, given: Given, options: Value) -> Value:
        with aside(b, is_following()):
            self._give_real_answer(b, given)
            self._stops.leave_real_game(b)
        for strategy in house_strategies(b, given[0]):
            b.give(b.call(self._by_strategy(strategy), options, *given))
        seat, strategies = get(layout.SEAT, given[0]), self._stops.goal.strategies
        for number, strategy in enumerate(strategies, 1):
            with b.when(seat.same(number) if number < len(strategies) else TRUE):
                b.give(b.call(self._by_strategy(strategy), options, *given))
        if strategies:
            return self._options.passed
        ways = self._legal(b, given, options)
        b.set(self.offered, ways)
        way = self._stops.stop(b, seat, ways.length)
        with aside(b, is_following()):
            self._give_real_answer(b, given)
        return ways.item(way)

    def _give_real_answer(self, b: Builder, given: Given) -> None:
        answer = follow(b, FIRST_TOPIC + self._place, self._options.passed)
        with b.when(is_following()):
            if answer.type.holds_records:  # the rules must get the very ones that they offered
                b.give_if(self._options.is_pass(answer), answer)
                answer = b.call(self._options.conform, *given, answer)
            b.give(answer)

    # ---- Every answer

    def _legal(self, b: Builder, given: Given, options: Value) -> Value:
        """A pass comes first."""
        question, type = self._question, self._options.type
        if question.is_optional and type == BOOL:
            options = Const([True], list_of(BOOL))
        elif not self._options.is_listed:
            options = self._searched(b, given, self._every)
            options = self._arranged(b, given, options) if self._is_arranged_last else options
            if type.item and not (type.key or type.holds_records):
                options = codec.without_repeats(b, options, tidied if self._is_tidied else None)
        if question.can_pass:
            options = codec.joined(apply(Op.LIST, self._options.passed, type=options.type), options)
        ways = b.let(options, "ways")
        with b.when(ways.length > MOST_ANSWERS):
            self._stops.give_up(b, Trouble.TOO_MANY_ANSWERS, self._place)
        return ways

    def _arranged(self, b: Builder, given: Given, choices: Value) -> Value:
        found, tries = b.new_list(choices.type.items, choices.length), b.let(0, "tries")
        with b.each(choices) as choice, _each_order(b, choice) as arranged:
            b.assign(tries, tries + 1)
            with b.when((tries > MOST_WAYS) | (found.length > MOST_ANSWERS)):
                self._stops.give_up(b, Trouble.TOO_MANY_ANSWERS, self._place)
            b.set(layout.STEPS, limits.STEPS_PER_TURN)
            with b.when(self._options.is_allowed(b, given, arranged)):
                b.push(found, arranged)
        b.set(graph.EFFORT, get(graph.EFFORT) + tries * _WORK_OF_A_TRY)
        return found

    def _searched(self, b: Builder, given: Given, options: Options) -> Value:
        if any(blank.style == "text" for blank in self._question.blanks):
            self._stops.give_up(b, Trouble.FREE_TEXT, self._place)
            return blank(list_of(options.type))
        b.set(layout.STEPS, limits.STEPS_PER_TURN * MOST_ANSWERS)
        found, has_run_out = options.search(b, given, MOST_ANSWERS + 1, MOST_WAYS)
        is_too_many = b.let(has_run_out | (found.length > MOST_ANSWERS), "is_too_many")
        b.set(
            graph.EFFORT,
            get(graph.EFFORT) + (-get(options.tries_left) + MOST_WAYS) * _WORK_OF_A_TRY,
        )
        b.set(layout.STEPS, limits.STEPS_PER_TURN)
        with b.when(is_too_many):
            self._stops.give_up(b, Trouble.TOO_MANY_ANSWERS, self._place)
        return found

    # ---- As `Strategies.by_seat` answers, with a stop in place of each use of luck

    def _play(self, strategy: int, b: Builder, given: Given, options: Value) -> Value:
        strategies = self._asking.strategies
        if strategy != RANDOM:
            self._pass_if_made_to(b, given)
            with whims.until_settled(b, self._stops) as is_settled:
                answer = b.call(strategies.by_strategy, strategy, 0, options, *given)
                b.give_if(is_settled & has_replied(), answer)
            if self._question.is_optional:
                return self._options.passed
        return b.call(self._at_random, options, *given)

    def _pass_if_made_to(self, b: Builder, given: Given) -> None:
        if bots_pass := self._asking.strategies.bots_pass:
            b.give_if(b.call(bots_pass, *given), self._options.passed)

    def _guess(self, b: Builder, given: Given, options: Value) -> Value:
        question, stops, passed = self._question, self._stops, self._options.passed
        if question.is_optional:
            self._pass_if_made_to(b, given)
            repeats = Const([place > 1 for place in range(SPEAKS_UP_ONCE_IN)], list_of(BOOL))
            b.give_if(stops.evenly(b, as_value(SPEAKS_UP_ONCE_IN), repeats) > 0, passed)
            if self._options.type == BOOL:
                return TRUE
        if question.way_out:
            count = self._asking.strategies.count(b, given, options)
            b.give_if(stops.evenly(b, count + 1).same(0), passed)
        if not self._options.is_listed:
            options = self._searched(b, given, self._options)
            one_in = _LEGAL_ONE_IN_IF_IT_MAY_PASS if question.can_pass else _LEGAL_ONE_IN
            tries = -get(self._options.tries_left) + MOST_WAYS
            # A form's blanks are picked one by one, so its answers are not equally likely.
            is_even = (options.length > 0) & (options.length * one_in >= tries)
            with b.when(TRUE if question.record else ~is_even):
                stops.give_up(b, Trouble.UNEVEN_LUCK, self._place)
        return options.item(stops.evenly(b, options.length))
