"""Who may be shown a question, given the secrets that went into it."""

from __future__ import annotations

from _random import Random as Stream
from contextlib import suppress
from typing import Any

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.layout import EVERYONE
from moviesdsl.engine.machine.asking import Asked, Silence
from moviesdsl.engine.machine.faults import Fault, Unseen
from moviesdsl.engine.machine.sources import Sources, known_to, merge_sources

_MOST_DESCRIBED = 300
_FORMS_TRIED = 4


def note_on(asked: Asked, option: Any) -> tuple[str, Sources]:
    """What `describe` says of it. It is blank if it fails, or needs what the seat has not seen."""
    table, describe, given = asked.table, asked.question.describe, (*asked.arguments, option)
    if describe:
        with suppress(Fault, Unseen):
            table.call_as(asked.player, describe, *given)
            note, sources = table.call_noting(describe, *given)
            sources = merge_sources(sources, _picked_by(asked))
            is_known = known_to(sources) & asked.player.bit or not asked.unseen_parameters()
            return note if is_known else "", sources
    return "", None


def shows_secrets(asked: Asked) -> bool:
    """Whether its prompt, options or notes rest on something that not all have seen."""
    question, seats = asked.question, known_to(_picked_by(asked))
    with suppress(Fault):
        texts = (
            question.prompt,
            question.wait,
            question.heading,
            question.button,
            question.explain,
        )
        for function in filter(None, (*texts, question.listed)):
            seats &= _known_to(asked, function)
        if not asked.is_listed:
            seats &= _limits_known_to(asked)
        for option in asked.options[:_MOST_DESCRIBED] if asked.is_listed else ():
            seats &= known_to(note_on(asked, option)[1])
            seats &= known_to(_label_sources(asked, option))
    return not asked.table.is_everyone(seats)


def is_private(asked: Asked) -> bool:
    """Whether its answer, hints and refusals are for its own seat's eyes only."""
    return asked.is_sealed or shows_secrets(asked)


def _picked_by(asked: Asked) -> Sources:
    """The secrets that chose its arguments, by choosing the line that asks it."""
    return asked.table.asked_by if asked.arguments[1:] else None


def _known_to(asked: Asked, function: Function, *form: Any) -> int:
    return known_to(asked.table.call_noting(function, *asked.arguments, *form)[1])


def _label_sources(asked: Asked, option: Any) -> Sources:
    table = asked.table
    return table.call_noting(table.program.showing(asked.question.kind), option)[1]


def _limits_known_to(asked: Asked) -> int:
    """Finds who may know the limits. A form's rest on its earlier parts, so a few are tried."""
    blanks, forms, seats = asked.question.blanks, list[list[Any]]([[]]), EVERYONE
    if asked.question.new_form:
        random = Stream(0).random
        tried = [asked.random_answer(random) for _ in range(_FORMS_TRIED)]
        forms = [[asked.new_form() if isinstance(form, Silence) else form] for form in tried]
    # Ideas for a text are only for bots.
    for limit in (limit for blank in blanks if blank.style != "text" for limit in blank.limits):
        for form in forms:
            with suppress(Fault):
                seats &= _known_to(asked, limit, *form)
    return seats
