"""Exams: a strong player's games are played again, and a policy is marked on what it would do."""

from __future__ import annotations

from collections.abc import Callable

from moviesdsl.common.limits import STEPS_PER_TURN
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function, Local, Value, apply, as_value, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.policy_vm import AnswerAt, At, ScriptAt
from moviesdsl.engine.core.types import INT, list_of
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.memory import increase, recall, remember
from moviesdsl.engine.lower.numbers import lesser, size
from moviesdsl.engine.lower.options import Given
from moviesdsl.engine.lower.questions import Asking
from moviesdsl.engine.lower.stepping.codec import CURSOR
from moviesdsl.engine.lower.stepping.hearing import Hearing

_UNLIKE = 100  # how far apart two numbers are for differing at all, and as much again by how much


def is_exam() -> Value:
    return recall(At.IS_EXAM) > 0


def open_script(b: Builder, seed: Value) -> None:
    script = b.let(recall(seed + recall(At.SCRIPT_OF_SEED)), "script")
    remember(b, At.LAST_TURN, recall(script + ScriptAt.LAST_TURN))
    remember(b, At.NEXT_LUCK, script + ScriptAt.LUCK)
    remember(b, At.NEXT_ANSWER, recall(At.NEXT_LUCK) + recall(script + ScriptAt.LUCK_LENGTH))
    remember(b, At.REGRET, 0)


def fall(b: Builder, ways: Value) -> Value:
    """There are no `ways` for the top of a pile, which is always the first."""
    b.give_if(ways.same(0), 0)
    with b.when(is_exam()):
        increase(b, At.NEXT_LUCK, 1)
        b.give(recall(recall(At.NEXT_LUCK) - 1))
    return apply(Op.SCALE, b.let(apply(Op.THROW), "luck"), ways)


def examined(
    asking: Asking, by_policy: Function, is_learner: Callable[[Builder, Value], Value]
) -> Function:
    """Gives what answers as `by_policy` does, except in an exam."""
    options, hearing = asking.options, Hearing(asking, False, 0)

    def without_words(b: Builder, answer: Value) -> Value:
        places = [n for n, it in enumerate(asking.question.blanks) if it.style == "text"]
        if not (places and asking.question.record):
            return answer
        plain = b.let(answer, "plain")
        with b.when(~plain.same(None)):
            b.assign(plain, options.copy(answer))
            for place in places:
                options.fill(b, place, plain, as_value(""))
        return plain

    def write(b: Builder, given: Given, luck: Value, listed: Value) -> Value:
        with b.when(~is_exam()):
            b.give(b.call(by_policy, luck, listed, *given))
        at = b.let(recall(At.NEXT_ANSWER), "at")
        increase(b, At.NEXT_ANSWER, recall(at + AnswerAt.LENGTH))
        given_at = b.let(at + recall(at + AnswerAt.GIVEN), "given_at")
        with b.when(is_learner(b, given[0]) & (given_at > at + AnswerAt.OTHERS)):
            own = without_words(b, b.call(by_policy, luck, listed, *given))
            numbers = b.call(hearing.written, listed, own)
            increase(b, At.REGRET, _regret(b, numbers, at + AnswerAt.OTHERS, given_at))
        b.set(CURSOR, given_at)
        b.set(layout.STEPS, STEPS_PER_TURN)
        hearing.give_written(b, given, listed)
        return options.passed

    taken = Local("luck", INT), Local("options", list_of(options.type))
    return options.define("examined", options.type, write, *taken)


@helper(INT)
def _regret(b: Builder, numbers: Value, start: Value, stop: Value) -> Value:
    """Gives that of the nearest among the answers that were weighed."""
    at, regret, nearest = b.let(start, "at"), b.let(0, "regret"), b.let(2**52, "nearest")
    with b.repeat((at < stop) & (nearest > 0)):
        length = b.let(recall(at + 1), "length")
        distance = b.let(size(b, length - numbers.length) * 2 * _UNLIKE, "distance")
        with b.counting(lesser(b, length, numbers.length)) as place:
            one, other = b.let(numbers.item(place), "one"), b.let(recall(at + place + 2), "other")
            with b.when(~one.same(other)):
                share = size(b, one - other) * _UNLIKE // (size(b, one) + size(b, other))
                b.assign(distance, distance + share + _UNLIKE)
        b.assign(regret, select(distance < nearest, recall(at), regret))
        b.assign(nearest, lesser(b, nearest, distance))
        b.assign(at, at + length + 2)
    return regret
