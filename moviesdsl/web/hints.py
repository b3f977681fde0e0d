"""A hint in the words of the buttons, with its reason."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.kinds import Kind
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.views import space_title, with_symbols
from moviesdsl.engine.core.module import Blank
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.state import Space
from moviesdsl.play.session.openings import When
from moviesdsl.play.session.session import Session
from moviesdsl.players import best
from moviesdsl.reports.hints import reason_for
from moviesdsl.web.controls import values_of
from moviesdsl.web.requests import Json


def hint_for(session: Session, asked: Asked) -> Json:
    asked, answer = _something_first(session, asked) or (asked, best.hint(asked))
    question = asked.question
    is_no = answer is False and question.is_optional
    return {
        "advice": _as_buttons(asked, PASS if is_no else answer),
        "reason": reason_for(session.rules, asked, answer),
        "question": question.name,
        "draft": None if answer is PASS or is_no else values_of(asked, answer),
    }


def _something_first(session: Session, asked: Asked) -> tuple[Asked, Any] | None:
    """Finds the first action that has just gone by, and that a bot would have taken."""
    others = [it for it in session.optional_questions if it != asked.question.name]
    twins = filter(None, (_at_its_chance(session, asked.player.name, it) for it in others))
    for twin in sorted(twins, key=lambda it: it.length):
        if (earlier := twin.question) and best.line_behind_hint(earlier):
            answer = best.hint(earlier)
            if answer is not PASS and answer is not False:
                return earlier, answer
    return None


def _at_its_chance(session: Session, seat: str, name: str) -> Session | None:
    when = session.opening(seat, name).when
    with suppress(Illegal, Mistake):
        if when is When.EARLIER:
            return session.gone_back(seat, name)
        if when is When.NOW:
            (twin := session.copy()).raise_hand(seat, name)
            return twin
    return None


def _as_buttons(asked: Asked, answer: Any) -> list[str]:
    """Gives what to press, and then what to set each part to."""
    question, words = asked.question, asked.table.program.wording
    if answer is PASS:
        if question.way_out:
            return [words.label(question.way_out)]
        return [asked.button or words("Go on" if asked.reason_to_wait else "Not now")]
    opening = [question.label] if question.is_optional else []
    if not question.new_form:
        return (
            opening
            if opening and answer is True
            else [*opening, _shown(asked, answer, question.kind)]
        )
    parts = [(it, getattr(answer, it.attribute)) for it in question.blanks if it.style != "filled"]
    if opening:
        return opening + [_labelled(asked, blank, value) for blank, value in parts if value]
    picks = [_shown(asked, value, it.kind) for it, value in parts if it.style in ("one", "text")]
    rest = [_labelled(asked, it, value) for it, value in parts if it.style not in ("one", "text")]
    return [", ".join(picks), *rest] if picks else rest


def _labelled(asked: Asked, blank: Blank, value: Any) -> str:
    return f"{blank.label.rstrip('?')}: {_shown(asked, value, blank.kind)}"


def _shown(asked: Asked, value: Any, kind: Kind) -> str:
    table = asked.table
    if isinstance(value, Space):
        return space_title(table, asked.player, value)
    if isinstance(value, list) and value:
        return table.program.wording.listing(_shown(asked, it, kind.items) for it in value)
    return with_symbols(table, show(table, value, kind), kind)
