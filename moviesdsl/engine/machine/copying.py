"""Copies a table. Lists and maps that hold only plain values are shared, since none is changed."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

from moviesdsl.engine.core.types import Sort, Type
from moviesdsl.engine.machine.sources import is_sources, moved
from moviesdsl.engine.machine.state import Holder, Player, Record, Space, Table

_NOT_COPIED = {"game", "dice", "luck", "bot_random", "meter", "meetings"}
_SIMPLE = (int, bool, str, type(None))


class Twins:
    """Finds, at one table, the counterparts of another's players, spaces and records."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.unfilled: list[tuple[Holder, Holder]] = []
        self._copies: dict[int, Any] = {}

    def of(self, value: Any) -> Any:
        if isinstance(value, Player):
            return self.table.seats[value.seat - 1]
        if isinstance(value, Space):
            return self.table.board[value.index]
        if not isinstance(value, list | dict | Record):
            return value
        if id(value) not in self._copies:  # what two places share, they still share in the copy
            self._copies[id(value)] = self._copy(value)
        return self._copies[id(value)]

    def _copy(self, value: list[Any] | dict[Any, Any] | Record) -> Any:
        if isinstance(value, list):
            return [self.of(item) for item in value]
        if isinstance(value, dict):
            return {self.of(key): self.of(item) for key, item in value.items()}
        self.unfilled.append((value, copy := value.copy()))
        return copy

    def filled(self, value: Any) -> Any:
        """Its twin, with everything that is waiting to be filled in."""
        twin = self.of(value)
        while self.unfilled:
            original, copy = self.unfilled.pop()
            for attribute, is_shared in _attributes(type(original)):  # type: ignore[arg-type]
                part = getattr(original, attribute)
                setattr(copy, attribute, part if is_shared else self.of(part))
        return twin


def copy_position(table: Table, onto: Table, more: Iterable[str] = ()) -> None:
    """`more` are attributes that may hold lists that are still being filled, so none is shared."""
    twins = Twins(onto)
    for attribute in more:
        setattr(onto, attribute, twins.of(getattr(table, attribute)))
    twins.unfilled += zip(table.holders, onto.holders, strict=True)
    twins.filled(None)


def copy_table(table: Table, more: Iterable[str] = ()) -> Table:
    copy_position(table, copy := _bare_copy(table), more)
    return copy


def _bare_copy(table: Table) -> Table:
    seats = [type(player)(player.name, player.seat) for player in table.seats]
    board = [type(space)(space.name, space.index, space.row, space.column) for space in table.board]
    copy = type(table)(seats, board)
    copy.program = table.program
    return copy


def copy_in_mid_turn(table: Table) -> Table:
    """Also copies the locals that have been saved, and all else that rules keep as they run."""
    copy, own = _bare_copy(table), {field.attribute for field in table.fields}
    names = vars(table).keys() - vars(copy).keys() - _NOT_COPIED - own
    rest = {name: vars(table)[name] for name in names}
    vars(copy).update(rest)
    changing = {name for name, value in rest.items() if type(value) not in _SIMPLE}
    with_sources = {name for name in changing if _holds_sources(rest[name])}
    copy_position(table, copy, changing - with_sources)
    twins = Twins(copy)

    def again(value: Any) -> Any:
        if is_sources(value):
            return moved(value, lambda holder: copy if holder is table else twins.of(holder))
        return type(value)(map(again, value)) if isinstance(value, list | tuple) else value

    vars(copy).update({name: again(getattr(table, name)) for name in with_sources})
    return copy


def _holds_sources(value: Any) -> bool:
    """A function that can call itself saves a list of them."""
    return is_sources(value) or (isinstance(value, list | tuple) and any(map(is_sources, value)))


@cache
def _attributes(holder: type[Holder]) -> list[tuple[str, bool]]:
    """Each attribute, and whether a copy can share its value."""
    return [(field.attribute, _is_plain(field.type)) for field in holder.fields]


def _is_plain(type: Type) -> bool:
    if type.item:
        return _is_plain(type.item) and _is_plain(type.keys)
    return type.sort not in (Sort.PLAYER, Sort.SPACE) and not type.is_compound
