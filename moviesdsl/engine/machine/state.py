"""The things on the table. A back end subclasses each with the state that its rules declare.

Lists and maps are replaced, never changed in place, so any number of holders can share one.
"""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import Any, ClassVar, NamedTuple

from moviesdsl.common import limits
from moviesdsl.common.kinds import Kind, Word
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.layout import ONLOOKER, SOURCES_PREFIX
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.program import Code, Program
from moviesdsl.engine.machine.sources import Sources


class Slot(NamedTuple):
    """One declared piece of state, and the attribute that holds it."""

    name: str
    kind: Kind
    attribute: str
    is_secret: bool
    is_deck: bool
    needs_showing: bool  # no `show` block could have allowed for it
    is_top: bool  # of a deck, and so not a place of its own

    @property
    def seen_by(self) -> str:
        return f"seen_{self.attribute}"


class Holder:
    __slots__ = ()
    slots: ClassVar[tuple[Slot, ...]] = ()
    fields: ClassVar[tuple[Field, ...]] = ()  # all that can change in play, our own included


class Player(Holder):
    __slots__ = ("bit", "left", "name", "out", "out_since", "seat")
    out: bool
    out_since: int
    left: Player

    def __init__(self, name: str, seat: int) -> None:
        self.name, self.seat, self.bit = name, seat, 1 << seat


class Space(Holder):
    __slots__ = ("column", "index", "mark", "name", "row")

    def __init__(self, name: str, index: int, row: Word, column: int) -> None:
        self.name, self.index, self.row, self.column, self.mark = name, index, row, column, 0


class Card(Holder):
    """A row of a deck. It never changes, so all games share it."""

    __slots__ = ("place",)
    place: int  # in its deck as written


class Record(Holder):
    __slots__ = ()

    def parts(self) -> list[Any]:
        return [getattr(self, slot.attribute) for slot in self.slots]

    def copy(self) -> Record:
        return type(self)(*self.parts())

    def __eq__(self, other: object) -> bool:
        """Compares part by part, to find an answer. Python's own would not end on a circle."""
        met, waiting = set[tuple[int, int]](), list[tuple[Any, Any]]([(self, other)])
        while waiting:
            one, two = waiting.pop()
            if one is two or (id(one), id(two)) in met:
                continue
            if type(one) is not type(two) or not isinstance(one, list | dict | Record):
                if isinstance(one, Record) or isinstance(two, Record) or one != two:
                    return False
                continue
            met.add((id(one), id(two)))
            if isinstance(one, Record):
                waiting += zip(one.parts(), two.parts(), strict=True)
            elif len(one) != len(two) or (isinstance(one, dict) and one.keys() != two.keys()):
                return False
            else:
                keys = one if isinstance(one, dict) else range(len(one))
                waiting += [(one[key], two[key]) for key in keys]
        return True

    __hash__ = None  # type: ignore[assignment]


class Table(Holder):
    """Everything that the rules can read. Between turns it is the whole of the position.

    `core/layout.py` says what its built-in fields mean.
    """

    players: list[Player]
    winners: list[Player]
    current: Player
    next_player: Player | None
    opener: Player | None
    direction: Word | None
    round: int
    round_started: int
    seconds: int
    turn: int
    phase: Word | None
    phases_played: list[Word]
    is_set_up: bool
    ending: str
    places: list[int]

    # Not part of the position: what rules need at hand while they run.
    program: Program
    game: Any  # whom they ask and tell
    dice: Any  # a stream for chance
    luck: Any  # and one for bots
    bot_random: Callable[[], float]
    is_at_turn_limit = False
    reply = depth = showing_depth = 0
    steps, questions_left = limits.STEPS_PER_TURN, limits.QUESTIONS_PER_TURN
    reads: Sources = None
    led_by: Sources = None  # the secrets that decided that what is running should run
    asked_by: Sources = None  # those of them that picked between ways of asking one question
    led_by_unsealed: tuple[Sources, ...] = ()  # what that was, while a sealed answer is awaited
    # Those that have decided whether anything is asked, rolled or said. Whoever reads it clears it.
    branched_on: Sources = None

    def __init__(self, seats: list[Player], board: list[Space]) -> None:
        self.seats, self.board, self.lock = seats, board, RLock()
        # For `format_value`, so that drawing from a long pile does not name all of it each time.
        self.labels_kept: dict[Kind, dict[Any, str]] = {}
        self.last_labelled: tuple[list[Any], int, dict[int, str]] = [], 0, {}

    @property
    def holders(self) -> list[Holder]:
        return [self, *self.seats, *self.board]

    @property
    def guests(self) -> list[Player]:
        """All the seats but those that the rules play."""
        return self.seats[: len(self.seats) - len(self.program.seating.house)]

    def player_called(self, name: str | None) -> Player | None:
        return next((player for player in self.seats if player.name == name), None)

    def team_of(self, player: Player) -> int:
        return self.program.seating.team_of(player.seat, len(self.guests))

    def is_everyone(self, seats: int) -> bool:
        return all(seats & player.bit for player in self.seats)

    def sources_left_in(self, field: Field | None) -> Sources:
        return getattr(self, field.attribute, None) if field else None

    def unseal(self) -> None:
        if self.led_by_unsealed:
            (self.led_by,), self.led_by_unsealed = self.led_by_unsealed, ()

    def forget_sources(self) -> None:
        """Clears those that the last calls left, which say nothing of a call from outside."""
        for attribute in [name for name in vars(self) if name.startswith(SOURCES_PREFIX)]:
            delattr(self, attribute)

    def call(self, function: Function, *arguments: Any) -> Any:
        """Calls a function from outside the rules, and so at no cost to the turn."""
        return self._aside(self.program.runnable.code(function), arguments)[0]

    def call_as(self, viewer: Player | None, function: Function, *arguments: Any) -> Any:
        """Calls it, but raises Unseen at a secret that this seat, or an onlooker, has not seen."""
        seats = viewer.bit if viewer else ONLOOKER
        return self._aside(self.program.runnable.guarded(function), (seats, *arguments))[0]

    def call_noting(self, function: Function, *arguments: Any) -> tuple[Any, Sources]:
        """Calls it, and also gives the secrets that went into the result."""
        return self._aside(self.program.runnable.code(function), arguments)

    def _aside(self, code: Code, arguments: tuple[Any, ...]) -> tuple[Any, Sources]:
        with self.lock:  # copies of a waiting game share its table, and may be in other threads
            under_way = self.steps, self.depth, self.showing_depth, self.reads
            led = self.led_by, self.asked_by, self.branched_on
            self.steps, self.depth, self.reads = limits.STEPS_PER_TURN, 0, None
            try:
                return code(self, *arguments), self.reads
            except RecursionError as problem:
                raise too_deep(problem) from None
            finally:
                self.steps, self.depth, self.showing_depth, self.reads = under_way
                self.led_by, self.asked_by, self.branched_on = led


def too_deep(problem: RecursionError) -> Fault:
    """Makes the fault for a full stack, as many hooks or records within records can cause."""
    return Fault(*limits.TOO_DEEP).with_traceback(problem.__traceback__)
