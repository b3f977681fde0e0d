"""The answers and outcomes of a turn so far, kept for a seat that looks back."""

from __future__ import annotations

from typing import Any, NamedTuple

from moviesdsl.common.kinds import Kind
from moviesdsl.engine.core.layout import EVERYONE
from moviesdsl.engine.core.module import ChanceSite, Question
from moviesdsl.engine.machine.asking import NO_ANSWER, Asked
from moviesdsl.engine.machine.secret_cards import SecretCards
from moviesdsl.engine.machine.state import Record


class Event(NamedTuple):
    seat: int  # 0 for chance
    question: Question | None
    kind: Kind
    is_hidden: bool  # a sealed or secret answer, or an outcome that goes straight into a secret
    value: Any = NO_ANSWER
    site: ChanceSite | None = None
    cards_before: SecretCards | None = None  # for a face-down card, to find where it went
    noticed_by: int = EVERYONE  # the seats that can tell that it happened at all

    @classmethod
    def answering(cls, asked: Asked, answer: Any = NO_ANSWER) -> Event:
        question, player = asked.question, asked.player
        noticed_by = player.bit if question.is_secret else EVERYONE
        event = cls(player.seat, question, question.kind, asked.is_sealed, as_now(answer))
        return event._replace(noticed_by=noticed_by)


def as_now(value: Any) -> Any:
    return value.copy() if isinstance(value, Record) else value
