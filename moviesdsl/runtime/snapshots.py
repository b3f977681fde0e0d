"""A position between two turns, kept so that play can go on from it any number of times."""

from __future__ import annotations

from functools import cache
from typing import Any

from moviesdsl.kinds import Kind
from moviesdsl.runtime.game import Game, Host
from moviesdsl.runtime.state import Holder, Player, Record, Space, Table

_PLAIN = ("round", "turn", "phase", "phases_played", "round_started")
_SEATED = ("winners", "current", "next_player", "opener")


class Snapshot:
    def __init__(self, game: Game) -> None:
        self.program, self.seed = game.program, game.seed
        self.table = copy_table(game.table)
        self._streams = game.table.dice.getstate(), game.table.luck.getstate()

    def resume(self, host: Host) -> Game:
        """A game that goes on exactly as the original would, dice and all."""
        game = Game(self.program, (), self.seed, host, copy_table(self.table))
        game.table.dice.setstate(self._streams[0])
        game.table.luck.setstate(self._streams[1])
        return game


def copy_table(table: Table) -> Table:
    seats = [type(player)(player.name, player.seat) for player in table.seats]
    board = [type(s)(s.name, s.index, s.row, s.column, s.edges, s.around) for s in table.board]
    copy = type(table)(seats, board)
    records: dict[int, Record] = {}
    unfilled: list[tuple[Holder, Holder]] = [
        (table, copy),
        *zip(table.seats + table.board, seats + board, strict=True),
    ]

    def twin(value: Any) -> Any:
        if isinstance(value, Player):
            return seats[value.seat - 1]
        if isinstance(value, Space):
            return board[value.index]
        if isinstance(value, list):
            return [twin(item) for item in value]
        if isinstance(value, dict):
            return {twin(key): twin(item) for key, item in value.items()}
        if not isinstance(value, Record):
            return value
        if id(value) not in records:  # two places that share a record still do in the copy
            records[id(value)] = value.copy()
            unfilled.append((value, records[id(value)]))
        return records[id(value)]

    for name in _PLAIN + _SEATED:
        setattr(copy, name, twin(getattr(table, name)))
    for player, new in zip(table.seats, seats, strict=True):
        new.out, new.out_since = player.out, player.out_since
    copy.seat_players()
    while unfilled:
        original, duplicate = unfilled.pop()
        for attribute, is_shared in _attributes(type(original)):  # type: ignore[arg-type]
            value = getattr(original, attribute)
            setattr(duplicate, attribute, value if is_shared else twin(value))
    return copy


@cache
def _attributes(holder: type[Holder]) -> list[tuple[str, bool]]:
    """Each attribute, and whether a copy can share its value."""
    values = [(slot.attribute, slot.is_deck or _is_plain(slot.kind)) for slot in holder.slots]
    return values + [(slot.seen_by, True) for slot in holder.slots if slot.is_secret]


def _is_plain(kind: Kind | None) -> bool:
    if kind is None:
        return True
    return (
        kind.family not in ("player", "space", "record")
        and _is_plain(kind.item)
        and _is_plain(kind.key)
    )
