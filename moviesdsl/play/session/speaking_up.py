"""Answers that were given before they were asked for."""

from __future__ import annotations

from typing import Any, NamedTuple

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.wording import Wording
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.answers.parse_answer import read_typed
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.game import Game, Host, Stopped
from moviesdsl.engine.machine.privacy import is_private
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Player, Table

_TRIAL_GAMES = 3
_TRIAL_TURNS = 300


class Spoken(NamedTuple):
    words: str
    round: int
    moves_before: int  # by that seat
    only_asks: bool = False  # for the question to be put, though a bare name would answer it


class Ahead(NamedTuple):
    """A sealed answer or a speaking up that the rules have not come to, so that no log has it."""

    seat: str
    question: str
    answer: str | None  # None for a speaking up
    length: int  # of the log when it was given


def noted(words: Wording, seat: str, question: str) -> str:
    """Gives the line that says that a seat has spoken up."""
    return words(
        "Noted: {player} says `{question}` at the next chance.",
        player=seat,
        question=words.name(question),
    )


def read_spoken(asked: Asked, spoken: Spoken) -> Any:
    """Reads what was said ahead. The name alone means yes. Raises Illegal if more is needed."""
    if spoken.only_asks or not (spoken.words or asked.question.blanks[0].style == "yes or no"):
        raise Illegal("There is more to say.")
    asked.is_for_a_person = True
    return read_typed(asked, spoken.words or "yes")


def objection_now(table: Table, player: Player, name: str, words: str) -> str:
    """Says why this would be refused if it were asked now; empty if not, or if none can tell."""
    objection = ""
    for question in table.program.questions:
        if question.name != name:
            continue
        asked = Asked(table, question, (player,))
        asked.is_for_a_person = True
        try:
            # Its other parameters are not known yet; and a refusal must give no secret away.
            if len(question.parameters) > 1 or is_private(asked):
                return ""
            if asked.foregone() is PASS:
                raise Illegal(
                    asked.words("There is nothing that {player} could choose.", player=player.name)
                )
            if words:
                read_typed(asked, words)
        except Illegal as illegal:
            if asked.has_read_secrets:
                return ""
            objection = str(illegal)
        except Fault:  # the rules need make no sense where they do not ask
            return ""
        else:
            return ""
    return objection


class _Trial(Host):
    def __init__(self, question: str) -> None:
        self.question, self.was_asked = question, False

    def answer(self, asked: Asked) -> Any:
        if asked.question.name == self.question:
            self.was_asked = True
            raise Stopped
        return asked.seat_answer("bot")


def comes_up(program: Program, names: list[str], question: str) -> bool:
    """Whether bots meet it in a few games. Their seeds are fixed, so they tell nothing of ours."""
    trial = _Trial(question)
    for seed in range(_TRIAL_GAMES):
        try:
            Game(program, names, seed, trial).run(_TRIAL_TURNS)
        except Mistake:
            return True
        if trial.was_asked:
            return True
    return False
