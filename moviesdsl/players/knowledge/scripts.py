"""Turns what a seat knows of a turn into the numbers of a `core.stepping.Script`, and back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from moviesdsl.engine.core.stepping import IF_NOTICED, Entry, Memory, Script
from moviesdsl.engine.machine.positions import Call, Position

Numbers = tuple[int, ...]
Pins = dict[int, Numbers]  # how events went, by their keys


class Seen(NamedTuple):
    """A turn so far, as one seat has met it."""

    history: int
    event: int  # the key of the one in hand
    known: Pins
    dice: list[int]  # the keys among those that were thrown in the open, but perhaps never shown
    sights: dict[int, int]  # if the position was watched by this seat
    # These two are no part of what it has seen.
    unknown: Pins
    is_touched: bool  # anything hidden has been read, changed or made


def seen_by(position: Position, seat: int) -> Seen:
    history, event, is_touched, length, *rest = position.ask((Entry.SEEN, seat))
    known, unknown, at = Pins(), Pins(), 0
    dice: list[int] = []
    while at < length:
        key, known_to, count = rest[at : at + 3]
        dice += [key] if known_to == IF_NOTICED else []
        is_known = known_to == IF_NOTICED or known_to >> seat & 1
        (known if is_known else unknown)[key] = tuple(rest[at + 3 : at + 3 + count])
        at += 3 + count
    unknown = {key: numbers for key, numbers in unknown.items() if key not in known}
    sights = dict(zip(rest[length::2], rest[length + 1 :: 2], strict=True))
    return Seen(history, event, known, dice, sights, unknown, bool(is_touched or unknown))


@dataclass(frozen=True)
class Rerun:
    """With no guesses, nothing is played again, and the position is taken as it is."""

    seat: int = 0
    target: int = 0
    history: int = 0
    worlds: Sequence[Numbers] = ()
    known: Pins = field(default_factory=dict)
    guesses: Sequence[Pins] = ()  # at the events that are not known; samples take them in turn
    is_for_all: bool = False
    may_mend: bool = False

    def call(self, entry: Entry, *arguments: int, answers: Sequence[Numbers] = ()) -> Call:
        script = [
            self.seat,
            int(self.is_for_all),
            self.target,
            self.history,
            0,
            0,
            0,
            int(self.may_mend),
        ]
        pins = [_flat(guess | self.known) for guess in self.guesses]
        for part, rows in (
            (Script.WORLDS, self.worlds),
            (Script.PINS, pins),
            (Script.ANSWERS, answers),
        ):
            script[part] = table = len(script)
            script += [len(rows), *[0] * len(rows)]
            for place, row in enumerate(rows, table + 1):
                script[place] = len(script)
                script += row
        unused = [0] * (Memory.SCRIPT - Memory.CALL - 1 - len(arguments))
        return (entry, *arguments, *unused, *script)

    def matches(self, start: Position, seed: int, tries: int) -> int:
        return start.ask(self.call(Entry.MATCHES, seed, tries))[0]

    def once(self, start: Position, seed: int, tries: int = 1) -> Position | None:
        return start.rerun(self.call(Entry.RERUN, seed, tries))


def _flat(pins: Pins) -> list[int]:
    flat = [len(pins)]
    for key, numbers in pins.items():
        flat += (key, len(numbers), *numbers)
    return flat
