"""Going back is playing again from a shorter list of entries. The seed gives the same dice."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from moviesdsl.common.wording import AS_USUAL
from moviesdsl.engine.machine.asking import Asked
from moviesdsl.play.logs.asides import taken_back
from moviesdsl.play.logs.log import Entry


class MoveKind(Enum):
    OPEN_ANSWER = auto()  # everyone may be told which question it was
    PRIVATE_ANSWER = auto()
    ANONYMOUS_ANSWER = auto()  # it is even a secret who was asked
    REAL_THROW = auto()
    GOING_ON = auto()  # from a `wait`, which leaves no entry


@dataclass(frozen=True, eq=False, repr=False)
class Move:
    """Something that a person did, as against what the table did for them."""

    earlier: Move | None
    kind: MoveKind
    seats: Collection[str]  # any of these may take it back
    place: int  # the entries before it
    turn: int

    def and_earlier(self) -> Iterator[Move]:
        move: Move | None = self
        while move:
            yield move
            move = move.earlier


class Loss(NamedTuple):
    """What an undo would take back, as far as everyone knows of it."""

    turns: int  # that have ended since
    said: list[str]
    spoken: str  # the optional question whose answer it is, if that was more than a yes


def undone(entries: list[Entry], move: Move, seat: str) -> list[Entry]:
    """Everything from that move on is folded into one line that says so."""
    gone = entries[move.place :]
    aside: Entry = {"undone": [entry for entry in gone if "undone" not in entry]}
    if move.kind is MoveKind.GOING_ON:
        aside["wait"] = seat
    said = taken_back(aside, AS_USUAL, move.kind is MoveKind.OPEN_ANSWER)
    earlier_undos = [entry for entry in gone if "undone" in entry]
    return [*entries[: move.place], *earlier_undos, {"say": said, **aside}]


def logged_in_round(asked: Asked | None, latest_first: Iterable[Entry]) -> list[Entry]:
    """The answers so far to the `ask all` that is putting this question, in the log's order."""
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


def missed_chance(
    latest_first: Iterable[Entry], length: int, seat: str, question: str
) -> int | None:
    """Where the seat passed on this question, if nothing but passes has happened since."""
    for back, entry in enumerate(latest_first, 1):
        if entry.get("answer") != "pass" and "clock" not in entry:
            break
        if (entry.get("seat"), entry.get("question")) == (seat, question):
            return length - back
    return None
