"""One game at the web table: a session, its pace, and a ticket for each question that is put."""

from __future__ import annotations

import contextlib
import copy
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from moviesdsl.common.diagnostics import Diagnostic, Mistake
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.engine.machine.state import Player
from moviesdsl.play.logs.log import Log
from moviesdsl.play.logs.log_file import LogFile
from moviesdsl.play.session.autosave import Autosave
from moviesdsl.play.session.listener import Listener
from moviesdsl.play.session.outside_seats import OutsideSeats
from moviesdsl.play.session.session import Session
from moviesdsl.play.session.speaking_up import Ahead
from moviesdsl.web.story import Mark, Story

_LONGEST_PAUSE = 4  # lines


@dataclass
class PlayOptions:
    """What the command line has settled."""

    max_turns: int
    pace: float
    warn: Callable[[Diagnostic | Mistake], None]
    programs: OutsideSeats = field(default_factory=OutsideSeats)  # started there, and only there


class HostedGame(Listener):
    def __init__(self, rules: Rules, log: Log, file: LogFile | None, options: PlayOptions) -> None:
        self.options, self.seed = options, log.seed
        self.autosave = Autosave(file, log, rules.ruleset.title, options.warn)
        self.autosave.is_wanted &= bool(file) or not log.is_finished
        self.session = Session(
            rules, log, self, self.autosave, options.max_turns, pauses_between_turns=True
        )
        self.story = Story(self.session.people)
        self.fault: Mistake | None = None
        self._passed_over: set[str] = set()
        self.closed: Log | None = None  # the whole game, once it can go no further
        self.due: float | None = None  # when the next turn is to begin
        self.asked: dict[str, Asked] = {}
        self.with_the_floor: set[tuple[str, str]] = set()  # they spoke up, and their chance came
        self.ahead: list[Ahead] = []
        self._name, self._tickets = secrets.token_hex(4), Counter[str]()
        self.speeches = Counter[str]()  # so that a double tap speaks up once
        self._lines_read = 0

    def begin(self, ahead: Sequence[Ahead] = ()) -> None:
        with self._moving():
            self.session.advance()
        if self.due is not None and any(each.answer is not None for each in ahead):
            self.next_turn()  # the log may end just before the turn that they were given in
        for each in ahead:
            if not self.closed:
                with self._moving():
                    if self.session.take_up(each):
                        self.ahead.append(each)

    def close(self) -> Log:
        if self.closed is None:
            self.closed, self.due, self.asked, self.ahead = self.session.close(), None, {}, []
        return self.closed

    @property
    def is_over(self) -> bool:
        return bool(self.closed and self.session.game.ending and not self.fault)

    def frozen(self) -> HostedGame:
        """Copies it as it stands now, for another thread to look at while play goes on."""
        twin = copy.copy(self)
        twin.session, twin._tickets = self.session.copy(), self._tickets.copy()
        return twin

    def ticket(self, seat: str) -> str:
        """Gives a ticket that changes once that seat's question is gone, and tells of no other."""
        return f"{self._name}-{self._tickets[seat]}"

    def _void_tickets(self) -> None:
        self._tickets.update(["", *self.session.people])

    def _what_is_awaited(self) -> dict[str, object]:
        """Gives what is awaited, by the seat whose ticket it takes. A throw takes no seat's."""
        session, awaited = self.session, dict[str, object]()
        if session.throw:
            awaited[""] = session.throw.prompt
        if session.pause:
            awaited |= dict.fromkeys(session.pause.people, session.pause.text)
        return awaited | {seat: (it.question, it.prompt) for seat, it in self.asked.items()}

    # ---- Moves. What will not do raises Illegal, and changes nothing.

    @contextlib.contextmanager
    def _moving(self, is_a_die: bool = False) -> Iterator[None]:
        session = self.session
        if not is_a_die:
            self.story.end_throw()
        try:
            yield
            while (asked := session.question) and asked.player.name in self.options.programs:
                session.give(asked.player.name, self.options.programs[asked.player.name](asked))
            self._settle()
        except Mistake as fault:
            self.fail(fault)

    def fail(self, fault: Mistake) -> None:
        self.fault = fault
        self.options.warn(fault)
        self.close()

    def pass_over(self, fault: Mistake) -> None:
        """Tells the host of a rule that failed only when it was looked at. Play goes on."""
        if str(fault) not in self._passed_over:
            self._passed_over.add(str(fault))
            self.options.warn(fault)

    def _settle(self) -> None:
        session = self.session
        self.asked = {each.player.name: each for each in session.questions}
        for asked in self.asked.values():
            asked.is_for_a_person = True
        if session.question and session.half_said is not None:
            self.with_the_floor.add((session.question.player.name, session.question.question.name))
        waiting = {*session.spoken, *self.with_the_floor}
        self.ahead = [
            each._replace(length=min(each.length, session.length))  # an undo may have gone past it
            for each in self.ahead
            if each.answer is None and each[:2] in waiting
        ]
        if first := session.question:
            self.ahead += [
                Ahead(seat, first.question.name, answer, session.length)
                for seat, answer in session.sealed.items()
            ]
        told = len(self.story.lines[None])
        unread, self._lines_read = max(0, told - self._lines_read), told
        if not session.is_between_turns:
            self.due = None
            if not (self.asked or session.throw or session.pause):
                self.close()
        elif self.due is None:
            is_a_person = session.game.table.current.name in session.people
            pause = self.options.pace * min(unread, 1 if is_a_person else _LONGEST_PAUSE)
            self.due = time.monotonic() + pause

    def next_turn(self) -> None:
        self.due = None
        with self._moving():
            self.session.advance()

    def give(self, seat: str, answer: Any) -> None:
        question = self.asked[seat].question.name
        with self._moving():
            self._tickets[seat] += 1
            self.with_the_floor.discard((seat, question))
            self.session.give(seat, answer)

    def enter(self, typed: str) -> None:
        with self._moving(is_a_die=True):
            self.session.enter(typed)
            self._void_tickets()

    def go_on(self) -> None:
        with self._moving():
            self.session.go_on()
            self._void_tickets()

    def undo(self, seat: str) -> None:
        with self._moving():
            if self.session.may_undo_freely(seat):
                self._tickets[seat] += 1
            else:
                self._void_tickets()
                self.with_the_floor = {each for each in self.with_the_floor if each[0] != seat}
                if question := self.session.loss_in_undo(seat).spoken:  # so that it is put again
                    self.with_the_floor.add((seat, question))
            self.session.undo(seat)

    def speak_up(self, seat: str, question: str) -> None:
        before, length = self._what_is_awaited(), self.session.length
        with self._moving():
            self.session.speak_up(seat, question)
            self.speeches[seat] += 1
            self.ahead = [each for each in self.ahead if each[:3] != (seat, question, None)]
            self.ahead.append(Ahead(seat, question, None, min(length, self.session.length)))
        if seat in before and seat in self.asked and self.asked[seat].question.name == question:
            del before[seat]
            self._tickets[seat] += 1
        # Whoever is still asked the same keeps their ticket, and so learns nothing of it.
        now = self._what_is_awaited()
        self._tickets.update(name for name in before if before[name] != now.get(name))

    def never_mind(self, seat: str, question: str) -> None:
        with self._moving():
            self.session.never_mind(seat, question)

    # ---- As the session's listener

    def say(self, text: str, audience: Sequence[Player] | None) -> None:
        if not self.session.is_going_over:
            self.options.programs.hear(text, audience)
        self.story.tell(text, None if audience is None else [each.name for each in audience])

    def forced(self, asked: Asked, line: str) -> None:
        self.story.tell(line, [asked.player.name])

    def rolled(self, die: str, face: str) -> None:
        self.story.roll(die, face)

    def lets_pass(self, asked: Asked) -> bool:
        has_floor = (asked.player.name, asked.question.name) in self.with_the_floor
        return not (has_floor or asked.reason_to_wait)

    def turn_begins(self) -> None:
        self.story.begin_turn()

    def mark(self) -> Mark:
        return self.story.mark()

    def rewind(self, mark: Mark | None) -> None:
        if mark:
            self.story.rewind(mark)
        else:
            self.story = Story(self.session.people)

    def notify(self, seat: str, text: str) -> None:
        self.story.tell(text, [seat])
