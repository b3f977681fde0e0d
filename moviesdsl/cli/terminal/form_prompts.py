"""Fills in a form, or a spread of numbers, one part at a time."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any, Protocol

from moviesdsl.cli.terminal.prompt import Prompt
from moviesdsl.common.amounts import DOLLARS
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.menu import is_a_command
from moviesdsl.engine.answers.names import NOT_FOUND
from moviesdsl.engine.answers.parse_answer import judged, read_part, read_typed
from moviesdsl.engine.answers.shapes import One, Several, Shape, Spread, shape_of
from moviesdsl.engine.core.module import Blank
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS, Asked
from moviesdsl.engine.machine.format_value import show


class Asker(Protocol):
    """What this needs of a front."""

    people: Collection[str]

    def read(self, prompt: Prompt) -> str: ...
    def obey(self, prompt: Prompt, line: str) -> bool: ...
    def notice(self, text: str) -> None: ...


class _Cancelled(Exception):
    pass


def has_steps(asked: Asked) -> bool:
    return asked.question.new_form is not None or asked.question.blanks[0].kind.key is not None


def form_in(asked: Asked, line: str) -> Any:
    """Reads a line as a whole form for this question. Gives PASS if it is not one."""
    try:
        return read_typed(asked, line) if asked.question.new_form else PASS
    except Illegal:
        return PASS


def fill_in(front: Asker, prompt: Prompt, asked: Asked) -> Any:
    """Asks for each part in turn, and gives the answer. Raises Illegal if it will not do."""
    answer = form = asked.new_form()
    try:
        for blank in asked.question.blanks:
            value = _part(front, prompt, asked, blank, form)
            if form is None:
                answer = value
            else:
                setattr(form, blank.attribute, value)
    except _Cancelled:
        return PASS if asked.question.is_optional else NO_ANSWER
    return judged(asked, answer)


def _part(front: Asker, prompt: Prompt, asked: Asked, blank: Blank, form: Any) -> Any:
    if blank.style == "filled":
        return asked.limits(blank, form)
    shape = shape_of(asked, blank, form)
    if isinstance(shape, Spread):
        spread = dict[Any, int]()
        for key in shape.keys:
            label = show(asked.table, key, blank.kind.keys)
            if spread and len(front.people) == 1:
                total = sum(spread.values())
                shown = (
                    total if shape.currency == DOLLARS else shape.each.spell(total, is_said=True)
                )
                label = asked.words("{part} ({total} so far)", part=label, total=shown)
            spread[key] = _ask(front, prompt, shape.each, label)
        return spread
    if (only := shape.only_value()) is not NOT_FOUND:
        return only
    return _ask(front, prompt, shape, asked.words.heading(blank.name))


def _names_an_option(shape: Shape, line: str) -> bool:
    if not isinstance(shape, One | Several) or is_a_command(line, shape.words):
        return False
    return shape.names().find(line.strip()) is not NOT_FOUND


def _ask(front: Asker, whole: Prompt, shape: Shape, label: str) -> Any:
    asked, words, none, how = shape.asked, shape.words, shape.none_is_typed(), shape.wanted()
    if none is not None:
        how = words("{wanted}; Enter for none", wanted=how)
    how = words("{wanted}; or {other}", wanted=how, other=words("cancel"))
    prompt = replace(whole, text=f"{label}?", how=how, choices={})
    while True:
        line = front.read(prompt)
        is_option = _names_an_option(shape, line)
        if words.is_typed("cancel", line) and not is_option:
            raise _Cancelled
        try:
            if is_option or not front.obey(prompt, line):
                return read_part(shape, line or none or "")
        except Illegal as illegal:
            is_overlooked = (prompt.is_secret or asked.has_read_secrets) and len(front.people) > 1
            front.notice(words("That will not do.") if is_overlooked else str(illegal))
