"""How the program's own seats answer a question: by a strategy's lines, or at random."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from moviesdsl.common import limits
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import (
    FALSE,
    TRUE,
    Function,
    Local,
    Problem,
    Value,
    apply,
    as_value,
    get,
)
from moviesdsl.engine.core.module import BOT, RANDOM, Reply, Tactic
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, list_of
from moviesdsl.engine.lower.blanks import Number
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.options import Given, Options
from moviesdsl.engine.lower.routines import lower_callee
from moviesdsl.engine.lower.seating import house_seat
from moviesdsl.language.checker import typed as t

# A random player takes up one optional question in so many. Much more often than that, and a
# table of random traders undoes its game as fast as it plays it.
SPEAKS_UP_ONCE_IN = 64
_ALL_LUCK = 2**53


def strategy_numbers(ruleset: t.Ruleset) -> dict[str, int]:
    names = dict.fromkeys(["random", "bot", *ruleset.strategies])
    numbers = {name: number for number, name in enumerate(names)}
    assert (numbers["random"], numbers["bot"]) == (RANDOM, BOT)
    return numbers


def house_strategies(b: Builder, player: Value) -> Iterator[int]:
    """Yields each one's number, inside a block that runs only if this player is its seat."""
    ruleset = b.library.ruleset
    for back, strategy in enumerate(reversed(ruleset.seating.strategies), 1):
        with b.when(player.same(house_seat(b, as_value(back)))):
            yield strategy_numbers(ruleset)[strategy]


def has_replied() -> Value:
    return ~get(layout.REPLY).same(Reply.SILENT.value)


class Strategies:
    def __init__(self, options: Options, bots_pass: Function | None) -> None:
        self.options, self.question, self.bots_pass = options, options.question, bots_pass
        question = options.question
        # Silence is how a strategy passes; and bots draw their words from the question's ideas.
        is_covered = (
            question.tactics if question.is_optional else question.blanks[-1].style == "text"
        )
        counter = options.whole.hooks.counter
        self._in_order = sorted(question.tactics, key=lambda each: each.strategy == "bot")
        self._left_open = None if is_covered else counter("question", question.name, question.span)

    def _taken(self) -> tuple[Local, ...]:
        listed = list_of(self.options.type)
        return Local("strategy", INT), Local("luck", INT), Local("options", listed)

    @cached_property
    def by_strategy(self) -> Function:
        """Answers, unless it and `bot` are silent, need a secret, or break the rules."""
        return self._trying(self._in_order)

    @cached_property
    def _by_bot(self) -> Function:
        return self._trying([each for each in self.question.tactics if each.strategy == "bot"])

    def one_by_one(self) -> list[Tactic]:
        return [Tactic(it.strategy, it.function.span, self._trying([it])) for it in self._in_order]

    def _trying(self, tactics: list[t.Tactic]) -> Function:
        def write(b: Builder, given: Given, strategy: Value, luck: Value, options: Value) -> None:
            numbers = strategy_numbers(b.library.ruleset)
            if tactics:
                b.do(Op.SEED_BOT, luck)
            for tactic in tactics:
                is_its_own = strategy.same(numbers[tactic.strategy])
                with b.when(TRUE if tactic.strategy == "bot" else is_its_own):
                    if "usual" in tactic.offered:
                        usual, has_usual = self.usual(b, given, luck, options)
                        with b.when(has_usual):
                            self._try(b, tactic, given, options, usual)
                    else:
                        self._try(b, tactic, given, options)
            self.options.reply(b, Reply.SILENT)

        return self.options.define("strategy", self.options.type, write, *self._taken())

    def usual(self, b: Builder, given: Given, luck: Value, options: Value) -> tuple[Value, Value]:
        """What `bot` would answer, and whether that is anything."""
        answer = b.call(self._by_bot, BOT, luck, options, *given)
        may_be_none = self.question.answer.kind.may_be_none or self.question.way_out
        is_none = self.options.is_pass(answer) if may_be_none else FALSE
        has_answer = b.let(has_replied() & ~is_none, "has_usual")
        b.do(Op.SEED_BOT, luck)  # so that `bot` still gives that, if it comes to its lines
        return answer, has_answer

    def offered(self, b: Builder, name: str, given: Given, options: Value) -> Value:
        if self.options.is_listed:
            return options
        place = {"lowest": 0, "highest": 1, "options": -1}[name]
        return b.call(self.options.limits[0][place], *given)

    def _try(
        self, b: Builder, tactic: t.Tactic, given: Given, options: Value, *usual: Value
    ) -> None:
        function = lower_callee(self.options.whole, tactic.function, True)
        b.set(layout.STEPS, limits.STEPS_PER_TURN)
        b.set(layout.DEPTH, 0)
        more = [self.offered(b, name, given, options) for name in tactic.offered if name != "usual"]
        self.answer_by(b, function, given, *usual, *more)

    def answer_by(self, b: Builder, function: Function, given: Given, *more: Value) -> None:
        """Gives the function's answer, if the seat could work it out and it is legal."""
        b.set(layout.REPLY, Reply.SILENT.value)
        viewer = get(layout.BIT, given[0])
        offered = b.let(apply(Op.CALL_AS, viewer, *given, *more, detail=function), "offered")
        b.set(layout.SHOWING_DEPTH, 0)  # it may have given up while showing a record
        with b.when(has_replied()):
            if self.question.can_pass:
                self.options.reply_if(b, Reply.PASSED, self.options.is_pass(offered))
            answer = b.call(self.options.conform, *given, offered)
            b.give_if(has_replied(), answer)

    def _pass_if_made_to(self, b: Builder, given: Given) -> None:
        if self.bots_pass:
            self.options.reply_if(b, Reply.PASSED, b.call(self.bots_pass, *given))

    @cached_property
    def _at_random(self) -> Function:
        """Picks evenly among the legal answers, but passes on most optional questions."""
        question, reply_if = self.question, self.options.reply_if

        def write(b: Builder, given: Given, luck: Value, options: Value) -> None:
            share = luck
            if question.is_optional:
                reply_if(b, Reply.PASSED, luck >= _ALL_LUCK // SPEAKS_UP_ONCE_IN)
                self._pass_if_made_to(b, given)
                share = luck * SPEAKS_UP_ONCE_IN
            if question.way_out:
                place = b.let(apply(Op.SCALE, luck, self.count(b, given, options) + 1), "place")
                reply_if(b, Reply.PASSED, place.same(0))
                if self.options.is_listed:
                    self.options.reply(b, Reply.ANSWERED, options.item(place - 1))
            if self.options.is_listed:
                is_only_yes = question.is_optional and self.options.type == BOOL
                chosen = options.item(apply(Op.SCALE, share, options.length))
                self.options.reply(b, Reply.ANSWERED, TRUE if is_only_yes else chosen)
                return
            b.do(Op.SEED_BOT, luck)
            answer = b.call(self.options.sampled, *given)
            cure = "Loosen its `require` lines, or give the bots an answer under `strategy bot:`."
            problem = Problem("{} could not find any legal answer to `{}`.", cure)
            b.fail_if(~has_replied(), problem, get(layout.PLAYER_NAME, given[0]), question.name)
            b.give(answer)

        return self.options.define("random", self.options.type, write, *self._taken()[1:])

    def count(self, b: Builder, given: Given, options: Value) -> Value:
        """Counts the answers, or the numbers in its range."""
        if self.options.is_listed:
            return options.length
        allowed = self.options.allowed(b, 0, given, self.options.passed)
        assert isinstance(allowed, Number)
        return allowed.count()

    @cached_property
    def by_seat(self) -> Function:
        def write(b: Builder, given: Given, strategy: Value, luck: Value, options: Value) -> Value:
            with b.when(~strategy.same(RANDOM)):
                self._pass_if_made_to(b, given)
                answer = b.call(self.by_strategy, strategy, luck, options, *given)
                b.give_if(has_replied(), answer)
                if self._left_open is not None:
                    b.do(Op.COUNT, detail=self._left_open)
                if self.question.is_optional:
                    self.options.reply(b, Reply.PASSED)
            return b.call(self._at_random, luck, options, *given)

        return self.options.define("seat", self.options.type, write, *self._taken())
