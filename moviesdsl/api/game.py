"""A game that a program plays, a question at a time."""

from __future__ import annotations

import copy
import os
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Any

from moviesdsl.common import limits
from moviesdsl.common.files import real_path
from moviesdsl.engine import loader
from moviesdsl.engine.answers.format_answer import how_to_answer, legal_answers, spell
from moviesdsl.engine.answers.illegal import Illegal
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.play.logs import replay as replaying
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.log import Log
from moviesdsl.play.logs.log_file import fingerprint
from moviesdsl.play.session.autosave import save_once
from moviesdsl.play.session.session import Session
from moviesdsl.players.seats import bot_mind, is_a_kind


@dataclass(frozen=True)
class Question:
    seat: str
    name: str
    prompt: str
    optional: bool
    options: list[str] | None  # every legal answer, unless there are too many to list
    how: str


@dataclass(frozen=True)
class Result:
    status: str
    winners: list[str]
    scores: dict[str, int]
    turns: int
    seed: int


def replay(path: str | os.PathLike[str]) -> Game:
    """Verify a log, and give its game as it was left. Raises Mistake."""
    known = {real_path(Path(path)): fingerprint(Path(path))}
    log = read_saved(Path(path))
    rules = log.rules()
    replaying.replay(log, rules=rules)
    return Game(rules, log, known)


class Game:
    """A game that waits at each question. Get one from `Rules.new_game` or `replay`."""

    # Each answer is given to a copy of the session. So a failure changes nothing, and copies of a
    # game share one session, which threads take turns to read.

    def __init__(
        self, rules: loader.Rules, log: Log, known: dict[Path, bytes] | None = None
    ) -> None:
        self._known = known or {}  # shared with copies, which may save over one another
        turns = max(limits.TURNS, log.result.get("turns", 0))
        session = Session(rules, log, max_turns=turns, is_driven=True)
        session.advance()
        self._move_to(session)

    def _move_to(self, session: Session) -> None:
        self.result = Result(**session.game.result().as_json())
        self._session, self._lock = session, Lock()

    @property
    def question(self) -> Question | None:
        """None once the game is over, or has run for 10,000 turns."""
        with self._lock, explaining(self._session.game.program):
            if (asked := self._session.question) is None:
                return None
            return Question(
                asked.player.name,
                asked.question.name,
                asked.prompt,
                asked.question.is_optional,
                legal_answers(asked),
                how_to_answer(asked),
            )

    def _waiting(self) -> Asked:
        if (asked := self._session.question) is None:
            raise Illegal("The game is over.")
        return asked

    def answer(self, typed: str) -> None:
        """As a person would type it. Raises Illegal, and changes nothing, if it will not do."""
        with self._lock:
            session = self._session.copy()
            session.answer(self._waiting().player.name, typed)
        self._move_to(session)

    def suggest(self, kind: str = "bot") -> str:
        """What a seat of this kind would answer now."""
        program = self._session.game.program
        with self._lock, explaining(program):
            asked = self._waiting()
            if kind == "human" or not is_a_kind(kind, program):
                raise ValueError(f"`{kind}` is not a kind of bot in this game.")
            return spell(
                asked,
                self._session.hint(
                    asked.player.name, bot_mind(kind, asked.table.program.strategies)
                ),
            )

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """What that seat can see; with none, what an onlooker can."""
        if seat is not None and seat not in self._session.people:
            raise ValueError(f"There is no seat called {seat}.")
        with self._lock:
            return self._session.view(seat)

    def copy(self) -> Game:
        """The same position with the same dice to come. Playing one leaves the other alone."""
        return copy.copy(self)

    @property
    def transcript(self) -> list[str]:
        """What has been said to everyone."""
        return self._session.said()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its log, which `movies replay` and `movies resume` can open. Raises Mistake."""
        with self._lock:
            log = self._session.log()
        save_once(log, self._session.game.program.title, Path(path), self._known)
