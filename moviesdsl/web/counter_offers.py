"""Turns an offer round, so that whoever refuses it can start from its terms."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from moviesdsl.common.kinds import PLAYER, YES_NO
from moviesdsl.engine.core.module import Blank, Question
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.web.controls import values_of
from moviesdsl.web.requests import Json


def counter_offer(asked: Asked) -> Json | None:
    """Gives the form to answer with, and its draft, if this is a yes or no to another's form."""
    questions, unseen = asked.table.program.questions, asked.unseen_parameters()
    forms = {it.kind: it for it in questions if it.new_form and it.is_optional and not it.is_secret}
    for place, parameter in enumerate(asked.question.parameters):
        form, offer = forms.get(parameter.kind), asked.arguments[place]
        is_open = parameter.name and place not in unseen and offer is not None
        if form and is_open and asked.question.kind == YES_NO and len(form.parameters) == 1:
            with suppress(Fault):
                return _turned_round(Asked(asked.table, form, (asked.player,)), offer)
    return None


def _turned_round(answering: Asked, offer: Any) -> Json | None:
    form, counter = answering.question, offer.copy()
    for blank in form.blanks:
        setattr(counter, blank.attribute, getattr(offer, _opposite(form, blank).attribute))
    makers = [it for it in form.blanks if it.style == "filled" and it.kind == PLAYER]
    if not any(getattr(counter, it.attribute) is answering.player for it in makers):
        return None
    answering.is_for_a_person = True
    return {"question": form.name, "draft": values_of(answering, counter)}


def _opposite(form: Question, blank: Blank) -> Blank:
    """Finds the only other blank that is of its kind, and typed with the same words after it."""
    alike = [it for it in form.blanks if (it.kind, it.tail) == (blank.kind, blank.tail)]
    return alike[1 - alike.index(blank)] if len(alike) == 2 else blank
