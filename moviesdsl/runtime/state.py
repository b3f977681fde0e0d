"""The things on the table. A compiled ruleset subclasses each with the state that it declares.

Lists and maps are replaced, never changed in place, so any number of holders can share one.
"""

from __future__ import annotations

from _random import Random as Stream  # `random.Random`, less the time it takes to wrap it
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from moviesdsl.kinds import Kind, Word

if TYPE_CHECKING:
    from moviesdsl.runtime.game import Game

EVERYONE = -1  # as a set of seats, one bit each, that have seen a secret


class Slot(NamedTuple):
    """One declared piece of state, and the attribute that holds it."""

    name: str
    kind: Kind
    attribute: str
    is_secret: bool = False
    is_deck: bool = False
    needs_showing: bool = False  # no `show` block could have allowed for it

    @property
    def seen_by(self) -> str:
        return f"seen_{self.attribute}"


class Holder:
    __slots__ = ()
    slots: ClassVar[tuple[Slot, ...]] = ()


class Player(Holder):
    __slots__ = ("bit", "is_random", "left", "name", "out", "out_since", "seat")

    left: Player  # the next one clockwise who is still in

    def __init__(self, name: str, seat: int) -> None:
        self.name, self.seat, self.bit = name, seat, 1 << seat
        self.out, self.out_since = False, 0
        self.is_random = False  # if so, an unwatched game answers for it without asking the host


class Space(Holder):
    """`edges` and `around` hold places on the board, so that all games can share them."""

    __slots__ = ("around", "column", "edges", "index", "name", "row")

    def __init__(
        self, name: str, index: int, row: Word, column: int, edges: list[int], around: list[int]
    ) -> None:
        self.name, self.index, self.row, self.column = name, index, row, column
        self.edges, self.around = edges, around


class Card(Holder):
    """A row of a deck. It never changes, so all games share it."""

    __slots__ = ()


class Record(Holder):
    __slots__ = ()

    def parts(self) -> list[Any]:
        return [getattr(self, slot.attribute) for slot in self.slots]

    def copy(self) -> Record:
        return type(self)(*self.parts())

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is type(self)
            and isinstance(other, Record)
            and self.parts() == other.parts()
        )

    __hash__ = None  # type: ignore[assignment]


class Table(Holder):
    """Everything that the rules can read. Between turns it is the whole of the position."""

    __slots__ = (
        *("seats", "players", "board", "winners", "current", "next_player", "opener"),
        *("round", "turn", "phase", "phases_played", "round_started"),
        # Not part of the position: what compiled rules need at hand while they run.
        *("game", "dice", "luck", "remembered", "steps", "depth", "viewer"),
    )

    game: Game
    dice: Stream  # for chance
    luck: Stream  # for bots
    players: list[Player]
    steps: int

    def __init__(self, seats: list[Player], board: list[Space]) -> None:
        self.seats, self.board = seats, board
        self.seat_players()
        self.remembered: dict[object, object] = {}
        self.winners: list[Player] = []
        self.current: Player = seats[0]
        self.next_player: Player | None = None
        self.opener: Player | None = None
        self.round = self.turn = 1
        self.phase: Word | None = None
        self.phases_played: tuple[Word, ...] = ()
        self.round_started = self.depth = self.viewer = 0

    def seat_players(self) -> None:
        """Call it whenever someone goes out, or comes back."""
        self.players = [player for player in self.seats if not player.out]
        following = self.players[0] if self.players else None
        for player in reversed(self.seats):
            player.left = following or player
            following = following if player.out else player
