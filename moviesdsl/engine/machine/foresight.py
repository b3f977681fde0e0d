"""Plays an answer on a copy of a waiting game, as far as its seat could have worked it out.

What the seat has not seen cannot be read on that copy, so nothing that is foreseen can rest on it.
Everyone is taken to pass on optional questions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NoReturn

from moviesdsl.engine.core.layout import SAVED_SHADOW
from moviesdsl.engine.core.module import ChanceSite, Question
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.copying import Twins
from moviesdsl.engine.machine.faults import Fault, Unseen
from moviesdsl.engine.machine.game import Host
from moviesdsl.engine.machine.sources import known_to
from moviesdsl.engine.machine.state import Holder, Player, Table
from moviesdsl.engine.machine.suspended import SuspendableGame


class _Halted(Exception):
    """The copy has come to something that is not settled yet."""


class _TurnOver(Exception):
    pass


class Foresight(SuspendableGame):
    """The copy. Its table is as play left it."""

    viewer: Player
    said: list[str]  # that the seat would hear
    next_step = ""  # the seat's own button, if that is where it stopped
    has_passed_a_pause = False  # at which someone else would be stopped
    _answers: list[Any]
    _is_turn_over = False

    def ask(
        self, question: Question, luck: int, round: list[Player], options: list[Any], *given: Any
    ) -> Any:
        if self._answers:
            answer = self._answers.pop()
            return question.passed if answer is PASS else answer
        if not question.is_optional:
            raise _Halted
        asked = Asked(self.table, question, given)
        if asked.player is self.viewer and asked.reason_to_wait:
            self.next_step = asked.button
            raise _Halted
        self.has_passed_a_pause |= bool(asked.reason_to_wait)
        return question.passed

    def say(self, text: str, audience: Sequence[Player] | None = None) -> None:
        if audience is None or self.viewer in audience:
            self.said.append(text)

    def turning_up(self, holder: Holder, attribute: str) -> None:
        if not getattr(holder, f"seen_{attribute}") & self.viewer.bit:
            raise _Halted

    def wait(self, text: str, players: Sequence[Player | None]) -> None:
        """Goes straight on."""

    def forced(self, question: Question, answer: Any, round: list[Player], *given: Any) -> None:
        """Goes straight on."""

    def chance(self, site: ChanceSite, name: str, options: list[Any]) -> int:
        raise _Halted

    def pick(self, count: int) -> int:
        raise _Halted

    def clock(self, simulated: int) -> int:
        raise _Halted

    def turn_begins(self) -> None:
        if not self._is_turn_over:
            self._is_turn_over = True
            raise _TurnOver


def foresee(game: SuspendableGame, asked: Asked, answer: Any) -> Foresight | None:
    """Gives None where the rules hold a secret as they wait, or would fail."""
    table, bit = game.table, asked.player.bit
    with table.lock:
        saved = (value for name, value in vars(table).items() if name.endswith(SAVED_SHADOW))
        held = [asked.led_by, *(it for each in saved for it in _as_list(each))]
    if asked.is_sealed or not all(known_to(each) & bit for each in held):
        return None
    copy = game.resumed(Host(), Foresight)
    copy.viewer, copy.said = copy.table.seats[asked.player.seat - 1], []
    copy._answers = [Twins(copy.table).filled(answer)]
    try:
        with suppress(_Halted, Unseen), _blindfolded(copy.table, copy.viewer):
            with suppress(_TurnOver):
                copy.program.suspendable()(copy.table, table.turn)
            if copy._is_turn_over:  # with no turn allowed, this only sees if the game has ended
                copy.program.suspendable()(copy.table, 0)
    except (Fault, RecursionError):
        return None
    return copy


def _as_list(saved: Any) -> list[Any]:
    """A function that can call itself saves a list, with an item for each call."""
    return saved if type(saved) is list else [saved]


@contextmanager
def _blindfolded(table: Table, viewer: Player) -> Iterator[None]:
    holders: list[tuple[Holder, type]] = [(holder, type(holder)) for holder in table.holders]
    for holder, usual in holders:
        unseen = tuple(
            slot.attribute
            for slot in holder.slots
            if slot.is_deck or (slot.is_secret and not getattr(holder, slot.seen_by) & viewer.bit)
        )
        if unseen:
            holder.__class__ = _hiding(usual, unseen)
    try:
        yield
    finally:
        for holder, usual in holders:
            holder.__class__ = usual


def _unseen(*_: Any) -> NoReturn:
    raise Unseen


class _FaceDown:
    """Stands in for a hidden list, of which anyone can tell only how long it is."""

    def __init__(self, length: int) -> None:
        self._length = length

    def __len__(self) -> int:
        return self._length

    __iter__ = __getitem__ = __contains__ = __add__ = __radd__ = __getattr__ = _unseen
    __eq__ = __ne__ = __hash__ = _unseen


@lru_cache(maxsize=256)
def _hiding(usual: type, attributes: tuple[str, ...]) -> type:
    """Makes a subclass on which these attributes raise Unseen."""

    def hidden(attribute: str) -> property:
        def read(holder: Holder) -> _FaceDown:
            if isinstance(holder, Table):
                value = vars(holder)[attribute]
            else:
                value = getattr(usual, attribute).__get__(holder)
            return _FaceDown(len(value)) if isinstance(value, list) else _unseen()

        return property(read, _unseen)

    members = {attribute: hidden(attribute) for attribute in attributes}
    return type(usual.__name__, (usual,), {"__slots__": (), **members})
