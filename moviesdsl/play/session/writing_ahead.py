"""Lets people write their secret words at the same time, though the rules ask one after another.

What is written ahead waits until the rules come to it, so the game and its log are as ever.
"""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.play.session.secrets import is_anonymous
from moviesdsl.play.session.session import Session

_MOST_AHEAD = 100  # questions
_STAND_IN = "\N{SECTION SIGN}" * 3  # for what someone has yet to write


class Written(NamedTuple):
    seat: str
    question: str
    heading: str  # empty if it has come back from a restart
    text: str

    def answers(self, asked: Asked) -> bool:
        return self.question == asked.question.name and self.heading in ("", asked.heading)


def is_for_secret_words(asked: Asked | None) -> bool:
    if asked is None or asked.round or asked.question.is_optional or is_anonymous(asked):
        return False
    question = asked.question
    return question.is_secret and not question.new_form and question.blanks[0].style == "text"


def coming_questions(session: Session, written: list[Written]) -> dict[str, Asked]:
    """Gives each other person's next, if nothing comes before it but more of the same."""
    first, found = session.question, dict[str, Asked]()
    if not (first and is_for_secret_words(first)):
        return found
    twin, done = session.copy(), Counter(each.seat for each in written)
    with suppress(Illegal, Mistake):  # the rules may refuse a stand-in, or fail on it
        for number in range(_MOST_AHEAD):
            asked = twin.question
            if not (asked and asked.question is first.question and _stands_alone(asked)):
                break
            seat = asked.player.name
            done[seat] -= 1
            if done[seat] < 0 and seat != first.player.name and seat in session.people:
                found.setdefault(seat, asked)
            length = twin.length
            twin.answer(seat, f"{_STAND_IN} {number}")
            if any(it.get("question") != first.question.name for it in twin.entries(length)):
                break
    return found


def _stands_alone(asked: Asked) -> bool:
    """Whether it is the same whatever has been written before it."""
    is_plain = _STAND_IN not in asked.heading + asked.explanation and not asked.has_read_secrets
    return is_plain and is_for_secret_words(asked) and not asked.question.objection
