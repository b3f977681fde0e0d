"""Where everything is in memory, and how each type of value is laid out.

Every field and item takes 8 bytes. A number or a set of seats is an i64; anything else is an i32,
and none is 0. The second word of anything in the heap is -1 once the collector has moved it.

    list    length, room, then its items
    map     length, a list of keys, a list of values, an index or 0
    text    characters, bytes, a list of its words or 0, whether it is tidy; then UTF-8, padded
    record  0 (for a card, its place in the deck), then its fields
"""

from __future__ import annotations

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.module import Module
from moviesdsl.engine.core.stepping import Memory
from moviesdsl.engine.core.types import Field, Role, Sort, Type

SLOT, TEXT_HEADER = 8, 16
MOST_SEATS = 62  # a set of them is one i64, with a bit to spare for an onlooker
# A heap of two million slots cannot hold the five million items at which Python's limit fails.
HEAP_BYTES = 16 * 2**20
MOST_CONSTANT_BYTES = 4 * 2**20

STOP = 8  # set from outside, to make it trap soon
SEEDING = 1024  # sixteen streams, side by side
STREAMS = SEEDING + 625 * 64  # the same, one after another
STREAM_BYTES = 2560
LUCKS = STREAMS + 16 * STREAM_BYTES  # those that are ready, for each of a game's two streams
FIRST_STATE = LUCKS + 512  # what every Mersenne Twister is seeded from
MEMORY = FIRST_STATE + 2560  # a search's, or a batch's results
_END_OF_FIXED = MEMORY + Memory.SIZE * SLOT
_NUMBER_TYPES = {Sort.INT: "i64", Sort.SEATS: "i64", Sort.REAL: "f64"}


def wasm_type(type: Type) -> str:
    return _NUMBER_TYPES.get(type.sort, "i32")


def is_in_heap(type: Type) -> bool:
    return type.is_compound or type.sort is Sort.TEXT


def is_global(field: Field) -> bool:
    return field.holder is None and field.role in (Role.RUNNING, Role.SCRATCH)


class Addresses:
    def __init__(self, module: Module, seats: int, fields: list[Field]) -> None:
        """`fields` are any that the functions use, beyond the module's own."""
        self.seats, self.spaces = seats, module.rows * module.columns
        self.fields = list(dict.fromkeys([*layout.BUILT_IN, *module.state, *fields]))
        self.offsets: dict[Field, int] = {layout.PLACE_IN_DECK: 0}
        for record in module.records:
            self.offsets |= {field: SLOT * (n + 1) for n, field in enumerate(record.fields)}
        self.sizes = dict.fromkeys((None, Sort.PLAYER, Sort.SPACE, Sort.WORD, Sort.DIE), 0)
        self.sizes[Sort.SPACE] = SLOT  # the lists of its neighbours, without corners and with
        for field in self.fields:
            if field.holder is not Sort.RECORD and not is_global(field):
                self.offsets[field] = self.sizes[field.holder]
                self.sizes[field.holder] += SLOT
        self.counts = _END_OF_FIXED
        self.count_bytes = len(module.counted) * SLOT
        self.counts_before = self.counts + self.count_bytes + 16
        self.table = _aligned(self.counts_before + self.count_bytes + 16)
        self.players = self.table + self.sizes[None]
        self.board = self.players + seats * self.sizes[Sort.PLAYER]
        self.position_bytes = self.board + self.spaces * self.sizes[Sort.SPACE] - self.table
        # A position is those bytes and the heap's. Each game or playout starts from these copies.
        self.saved_position = _aligned(self.table + self.position_bytes + 16)
        self.constants = _aligned(self.saved_position + self.position_bytes + 16)
        self.heap = self.constants + MOST_CONSTANT_BYTES
        self.other_heap = self.heap + HEAP_BYTES + 64  # a copy may run a little past the end
        self.saved_heap = self.other_heap + HEAP_BYTES + 64
        self.pages = (self.saved_heap + HEAP_BYTES) // 2**16 + 2

    def player(self, seat: int) -> int:
        return self.players + (seat - 1) * self.sizes[Sort.PLAYER]

    def space(self, index: int) -> int:
        return self.board + index * self.sizes[Sort.SPACE]

    def holders(self, sort: Sort | None) -> list[int]:
        if sort is Sort.PLAYER:
            return [self.player(seat + 1) for seat in range(self.seats)]
        return [self.space(index) for index in range(self.spaces)] if sort else [self.table]


def _aligned(address: int) -> int:
    return -(-address // 64) * 64
