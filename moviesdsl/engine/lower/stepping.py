"""Puts together all that a game needs to be stepped."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import EntryPoints
from moviesdsl.engine.core.stepping import DONE, Stepping
from moviesdsl.engine.lower.actions import Actions
from moviesdsl.engine.lower.keys import key_function
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.questions import Asking
from moviesdsl.engine.lower.stops import KEPT, Stops


def stepping(library: Library, entry_points: EntryPoints, questions: Iterable[Asking]) -> Stepping:
    stops, count = Stops(library, entry_points), DONE + 1
    answers: dict[object, Function] = {}
    for asking in questions:
        actions = Actions(asking.strategies, stops, count)
        answers[asking.described], count = actions.answer, actions.firsts[-1]
    return Stepping(
        entries=stops.entries,
        play=stops.play,
        wait=stops.wait,
        kept=KEPT,
        answers=answers,
        chance=stops.chance,
        pick=stops.pick,
        count_question=stops.count_question,
        action_count=count,
        key=partial(key_function, library),
    )
