"""The other answers that are worth trying in place of the one that was given."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from random import Random
from typing import Any

from moviesdsl.engine.answers.format_answer import spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_answer
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS, Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.state import Record
from moviesdsl.players.best import perfect_move

_MOST = 32
_LUCKS = 3  # a strategy may speak up only now and then
_AT_RANDOM = 4


def alternatives(asked: Asked, given: Any, random: Random) -> dict[str, Any]:
    """Each is legal, and is found under what a person would type for it."""
    found: dict[str, Any] = {}
    if asked.question.is_only_words:
        return found  # a game cannot tell good words from bad
    with suppress(Fault):  # the rules may fail on an answer that no one gave
        as_given = spell(asked, given)
        for idea in _ideas(asked, given, random):
            if idea is NO_ANSWER or (typed := spell(asked, idea)) in (as_given, *found):
                continue
            with suppress(Illegal):
                found[typed] = read_answer(asked, typed, exactly=True)
            if len(found) == _MOST:
                break
    return found


def _ideas(asked: Asked, given: Any, random: Random) -> Iterator[Any]:
    question = asked.question
    if move := perfect_move(asked):
        yield move.answer
    if question.can_pass:
        yield PASS
    if not (asked.is_listed and len(asked.options) <= _MOST):
        yield from _from_strategies(asked, random)
    if asked.is_listed:
        options = [each for each in asked.options if each is not False or not question.is_optional]
        yield from options if len(options) <= _MOST else random.sample(options, _MOST)
        return
    if given is not PASS:
        yield from _with_other_numbers(asked, given)
    if not question.is_optional or not (question.has_strategy or question.new_form):
        yield from (asked.random_answer(random.random) for _ in range(_AT_RANDOM))


def _from_strategies(asked: Asked, random: Random) -> Iterator[Any]:
    if asked.unseen_parameters():  # which a strategy would see
        return
    again = copy(asked)
    for strategy in dict.fromkeys(["bot", *asked.table.program.strategies]):
        for _ in range(_LUCKS):
            again.luck = random.getrandbits(53)
            yield (answer := again.strategy_answer(strategy))
            if answer is not PASS and answer is not NO_ANSWER:
                break


def _with_other_numbers(asked: Asked, given: Any) -> Iterator[Any]:
    """The answer with one number changed: halved, doubled, or taken to a limit."""
    is_form = isinstance(given, Record) and asked.question.new_form is not None
    for blank in asked.question.blanks:
        if blank.style != "number":
            continue
        value = getattr(given, blank.attribute) if is_form else given
        low, high, step = asked.limits(blank, given if is_form else None)[:3]
        wanted = [value // 2, value * 2] if value else []
        if not is_form:
            wanted += [value - step, value + step, *(low + (high - low) * n // 4 for n in range(5))]
        for number in wanted:
            number = low + (min(max(number, low), high) - low) // step * step
            if is_form:
                setattr(changed := given.copy(), blank.attribute, number)
            yield changed if is_form else number
