"""Going back is playing again from a shorter list of entries. The seed gives the same dice."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from moviesdsl.common.wording import AS_USUAL
from moviesdsl.engine.machine.asking import PASS, Asked
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.sources import known_to
from moviesdsl.engine.machine.state import Table
from moviesdsl.play.logs.asides import gone_back_for, taken_back
from moviesdsl.play.logs.log import Entry
from moviesdsl.play.session.secrets import is_anonymous, may_be_named


class MoveKind(Enum):
    OPEN_ANSWER = auto()  # everyone may be told which question it was
    PRIVATE_ANSWER = auto()
    ANONYMOUS_ANSWER = auto()  # it is even a secret who was asked
    REAL_THROW = auto()
    GOING_ON = auto()  # from a `wait`, which leaves no entry
    MISSED_CHANCE = auto()  # to speak up, which the table let go by


@dataclass(frozen=True, eq=False, repr=False)
class Move:
    """Something that a person did, as against what the table did for them."""

    earlier: Move | None
    kind: MoveKind
    seats: Collection[str]  # any of these may take it back
    place: int  # the entries before it
    turn: int


class Moves(NamedTuple):
    """People's moves so far, and where a secret last steered the game."""

    last: Move | None = None
    secret_at: int = 0

    def latest_first(self) -> Iterator[Move]:
        move = self.last
        while move:
            yield move
            move = move.earlier

    def plus(self, kind: MoveKind, seats: Collection[str], place: int, turn: int) -> Moves:
        return Moves(Move(self.last, kind, seats, place, turn), self.secret_at)

    def with_secrets(self, table: Table, place: int, asked: Asked | None) -> Moves:
        """Takes note of any secret that the rules have branched on since it was last called."""
        is_open = table.is_everyone(known_to(table.branched_on))
        table.branched_on = None
        is_secret = not is_open or (asked and asked.question.is_secret)
        return Moves(self.last, place) if is_secret else self


def kind_of_answer(asked: Asked, answer: Any, stops_at_waits: bool) -> MoveKind | None:
    """Gives None for a pass, unless the game stopped for it, as it does to pay or to throw."""
    if answer is PASS and asked.question.is_optional and not (stops_at_waits and _waits(asked)):
        return None
    kind = MoveKind.OPEN_ANSWER if may_be_named(asked) else MoveKind.PRIVATE_ANSWER
    return MoveKind.ANONYMOUS_ANSWER if is_anonymous(asked) else kind


def _waits(asked: Asked) -> bool:
    with contextlib.suppress(Fault):  # it is not worked out for a bot, which may have had the seat
        return bool(asked.reason_to_wait)
    return False


class Loss(NamedTuple):
    """What an undo would take back, as far as everyone knows of it."""

    turns: int  # that have ended since
    said: list[str]
    spoken: str  # the optional question whose answer it is, if that was more than a yes


def undone(gone: list[Entry], move: Move, seat: str) -> list[Entry]:
    """Folds the entries from that move on into one line that says so."""
    aside: Entry = {"undone": [entry for entry in gone if "undone" not in entry]}
    if move.kind is MoveKind.GOING_ON:
        aside["wait"] = seat
    said = taken_back(aside, AS_USUAL, move.kind is MoveKind.OPEN_ANSWER)
    if move.kind is MoveKind.MISSED_CHANCE:
        said = gone_back_for(seat, AS_USUAL)
    earlier_undos = [entry for entry in gone if "undone" in entry]
    return [*earlier_undos, {"say": said, **aside}]


def logged_in_round(asked: Asked | None, latest_first: Iterable[Entry]) -> list[Entry]:
    """Lists the answers so far to the `ask all` that puts this question, in the log's order."""
    if not (asked and asked.round):
        return []
    before = [player.name for player in asked.round[: asked.round.index(asked.player)]]
    found: list[Entry] = []
    for entry in latest_first:
        if entry.get("question") != asked.question.name or entry["seat"] not in before:
            break
        before = before[: before.index(entry["seat"])]
        found.insert(0, entry)
    return found


def earlier_chance(turn: list[Entry], length: int, seat: str, question: str) -> int | None:
    """Finds where the seat last passed on this question in this turn, if no chance came after."""
    for back, entry in enumerate(reversed(turn), 1):
        if "chance" in entry:
            break
        if (entry.get("seat"), entry.get("question")) == (seat, question):
            return length - back if entry["answer"] == "pass" else None
    return None


def missed_chance(
    latest_first: Iterable[Entry], length: int, seat: str, question: str
) -> int | None:
    """Finds where the seat passed on this question, if nothing but passes has happened since."""
    for back, entry in enumerate(latest_first, 1):
        if entry.get("answer") != "pass" and "clock" not in entry:
            break
        if (entry.get("seat"), entry.get("question")) == (seat, question):
            return length - back
    return None
