"""The question of a game at which the policy VM notes the features, and may answer otherwise."""

from __future__ import annotations

from functools import cached_property

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function, Local, Operand, Value, apply, get, select
from moviesdsl.engine.core.module import Reply
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.policy_vm import (
    SAMPLED_OF_A_PIECE,
    UNKNOWN_FEATURE,
    At,
    FeatureState,
    LineAt,
    Mode,
    RowAt,
    Way,
)
from moviesdsl.engine.core.types import BOOL, INT
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.equality import equal
from moviesdsl.engine.lower.memory import recall, remember
from moviesdsl.engine.lower.numbers import greater, lesser
from moviesdsl.engine.lower.options import Given
from moviesdsl.engine.lower.policy_lines import Lines
from moviesdsl.engine.lower.strategies import has_replied

_STEPS_FOR_A_FEATURE = 50_000  # one that takes more is too slow to be worth going by


class Forks:
    def __init__(self, lines: Lines) -> None:
        self.lines, self.options, self.topic = lines, lines.options, lines.topic

    def by_fallback(
        self, b: Builder, given: Given, policy: Value, luck: Value, options: Value
    ) -> Value:
        return b.call(self.lines.strategies.by_seat, recall(policy), luck, options, *given)

    @cached_property
    def fork(self) -> Function:
        """Notes a fork. It takes luck, the options and the answer that was to be given."""

        def write(b: Builder, given: Given, luck: Value, options: Value, meant: Value) -> Value:
            has_usual = self.lines.hold_usual(b, given, luck, options)
            with b.when(recall(At.MODE).same(Mode.SAMPLE.value)):
                self._sample(b, given, options, has_usual)
                remember(b, At.CHOICES, 1)
                remember(b, At.IS_OVER, 1)
                b.give(meant)
            answer = self._another(b, given, luck, options, meant)
            with b.counting(len([each for each in self.topic.piece_of if each is None])) as number:
                found = b.call(self._seen, *given, number, has_usual)
                remember(b, recall(At.ROW) + RowAt.FEATURES + number, found)
            return answer

        taken = Local("luck", INT), Local("options", self.lines.listed)
        return self.options.define(
            "fork", self.options.type, write, *taken, meant=self.options.type
        )

    def _another(
        self, b: Builder, given: Given, luck: Value, options: Value, meant: Value
    ) -> Value:
        """Any of the different answers that the moves give, each as likely as the next."""
        answers, givers = b.new_list(self.options.type, 4, "answers"), b.new_list(INT, 4, "givers")
        silent, bit = b.let(0, "silent"), b.let(1, "bit")
        b.push(answers, meant)
        b.push(givers, 0)
        with b.counting(recall(At.MOVE_COUNT)) as move:
            line, answer = b.let(recall(move + At.MOVES), "line"), b.let(meant, "answer")
            is_fallback = recall(line + LineAt.WAY).same(Way.FALLBACK.value)
            with b.when(is_fallback):
                b.assign(answer, self.by_fallback(b, given, recall(At.LEARNER), luck, options))
            with b.when(~is_fallback):
                b.assign(answer, b.call(self.lines.by_line, line, luck, options, *given))
            has_answer = b.let(is_fallback | has_replied(), "has_answer")
            b.assign(silent, silent + select(has_answer, 0, bit))
            with b.when(has_answer):
                b.set(layout.STEPS, _STEPS_FOR_A_FEATURE)
                place = b.let(0, "place")
                with b.repeat(place < answers.length):
                    b.leave_if(equal(b, answers.item(place), answer))
                    b.assign(place, place + 1)
                with b.when(place.same(answers.length)):
                    b.push(answers, answer)
                    b.push(givers, 0)
                b.do(Op.PUT_ITEM, givers, place, givers.item(place) + bit)
            b.assign(bit, bit * 2)
        remember(b, At.CHOICES, answers.length - 1)
        with b.when(answers.length.same(1)):
            remember(b, At.IS_OVER, 1)
            b.give(meant)
        taken = b.let(apply(Op.SCALE, recall(At.FORK_LUCK), answers.length - 1) + 1, "taken")
        remember(b, recall(At.ROW) + RowAt.SILENT, silent)
        remember(b, recall(At.ROW) + RowAt.TAKEN, givers.item(taken))
        return answers.item(taken)

    @cached_property
    def _seen(self) -> Function:
        """A feature, as the seat sees it."""

        def answering(b: Builder, given: Given, number: Value) -> Value:
            found = b.call(self.lines.feature, *given, number)
            b.set(layout.REPLY, Reply.ANSWERED.value)
            return found

        feature = self.options.define("answered feature", INT, answering, number=INT)

        def write(b: Builder, given: Given, number: Value, has_usual: Value) -> Value:
            state = b.let(recall(number + At.FEATURE_STATES), "state")
            lacks_usual = state.same(FeatureState.NEEDS_USUAL.value) & ~has_usual
            b.give_if(state.same(FeatureState.OFF.value) | lacks_usual, UNKNOWN_FEATURE)
            b.set(layout.STEPS, _STEPS_FOR_A_FEATURE)
            b.set(layout.DEPTH, 0)
            b.set(layout.REPLY, Reply.SILENT.value)
            remember(b, At.FEATURE_IN_HAND, number + 1)
            found = b.let(
                apply(Op.CALL_AS, get(layout.BIT, given[0]), *given, number, detail=feature)
            )
            remember(b, At.FEATURE_IN_HAND, 0)
            b.set(layout.SHOWING_DEPTH, 0)
            return select(has_replied(), found, UNKNOWN_FEATURE)

        return self.options.define("seen feature", INT, write, number=INT, has_usual=BOOL)

    def _sample(self, b: Builder, given: Given, options: Value, has_usual: Value) -> None:
        """Notes the features. Each piece sees the earlier ones of a random legal answer."""
        topic, lines = self.topic, self.lines
        first = b.let(recall(At.ROW) + RowAt.FEATURES, "first")
        with b.counting(2 * len(topic.features) + len(SAMPLED_OF_A_PIECE) * len(topic.pieces)) as n:
            remember(b, first + n, UNKNOWN_FEATURE)

        def note_features(place: int | None) -> None:
            numbers = [n for n, each in enumerate(topic.piece_of) if each == place] or [0, -1]
            with b.counting(numbers[-1] + 1, numbers[0]) as number:
                found, least = b.call(self._seen, *given, number, has_usual), first + number * 2
                with b.when(~found.same(UNKNOWN_FEATURE)):
                    is_first = recall(least).same(UNKNOWN_FEATURE)
                    remember(b, least, select(is_first, found, lesser(b, found, recall(least))))
                    remember(b, least + 1, greater(b, found, recall(least + 1)))

        def note(place: int, name: str, number: Operand) -> None:
            within = place * len(SAMPLED_OF_A_PIECE) + SAMPLED_OF_A_PIECE.index(name)
            remember(b, first + (2 * len(topic.features) + within), number)

        note_features(None)
        b.do(Op.SEED_BOT, recall(At.FORK_LUCK))
        is_listed = self.options.is_listed
        legal = options if is_listed else b.call(self.options.sampled, *given)
        with b.when(get(layout.REPLY).same(Reply.ANSWERED.value) | is_listed):
            for place, piece in enumerate(topic.pieces):
                b.set(layout.STEPS, _STEPS_FOR_A_FEATURE)
                ends = [options] if is_listed else lines.allowed(b, given, place, legal).limits
                if piece.blank.style in ("number", "spread"):
                    for name, end in zip(SAMPLED_OF_A_PIECE, ends[:3], strict=False):
                        note(place, name, end)
                if piece.item:
                    note(place, "options", ends[-1].length)
                    with b.each(ends[-1]) as item:
                        b.set(lines.held[piece.item], item)
                        note_features(place)
                else:
                    note_features(place)
                if not is_listed:
                    b.set(lines.held[piece.value], value := lines.part_of(legal, place))
                    note(place, "answer", size_of(b, value))


def size_of(b: Builder, answer: Value) -> Operand:
    """A number itself, a spread's total, or how many things were picked."""
    if answer.type.key and answer.type.items == INT:
        total = b.let(0, "total")
        with b.each(answer.values()) as number:
            b.assign(total, total + number)
        return total
    return answer if answer.type == INT else answer.length if answer.type.item else 0
