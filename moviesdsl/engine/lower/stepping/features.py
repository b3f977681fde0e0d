"""Lays out a value as a fixed run of numbers, for a program that learns."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from moviesdsl.common import kinds
from moviesdsl.common.kinds import NO_NUMBER, Kind
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Const, Local, Operand, Value, apply, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, PLAYER, SPACE, TEXT, WORD, Type, list_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.numbers import lesser
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.stepping.action_numbers import member_names

# How many of a list's items are laid out one by one, by how many numbers each takes.
_ITEMS_BY_SIZE = {4: 64, 16: 16, 64: 4}
_SMALL_NUMBERS = 21  # up to a d20's
_DEEPEST = 3  # lists and records within one another


class Features:
    """Writes pairs of a place and a number, which add up. Seats count on from the viewer's."""

    def __init__(
        self,
        library: Library,
        seats: int,
        texts: list[str],
        viewer: Value,
        found: Local,
        counts_numbers: bool,
    ) -> None:
        """If it `counts_numbers`, a list of them also tells how often it has each small one."""
        self._counts_numbers, self.tells_order = counts_numbers, True
        self._library, self._seats, self._texts = library, seats, texts
        self._viewer, self._found = viewer, found

    def put(self, b: Builder, at: Operand, number: Operand = 1) -> None:
        b.push(self._found, at)
        b.push(self._found, number)

    def seat_names(self) -> list[str]:
        return ["me", *(f"next{n}" for n in range(1, self._seats))]

    def seat_place(self, player: Value) -> Value:
        return (get(layout.SEAT, player) - self._viewer + self._seats) % self._seats

    def _members(
        self, type: Type, kind: Kind | None
    ) -> tuple[list[str], Callable[..., Value]] | None:
        """If it can be only one of a few, names them. Also gives what finds its place, or -1."""

        def among(known: list[Any]) -> Callable[..., Value]:
            return lambda b, value: lists.place_of(b, value, Const(known, list_of(type))) - 1

        def unless_none(place: Callable[[Value], Value]) -> Callable[..., Value]:
            return lambda b, value: select(value.same(None), -1, place(value))

        if type == PLAYER:
            return self.seat_names(), unless_none(self.seat_place)
        if type == SPACE or (type.record and type.record.is_card):
            place = layout.IDENTITIES[type.sort]
            return member_names(self._library, type), unless_none(lambda value: get(place, value))
        if type == TEXT:
            return [f'"{text}"' for text in self._texts], among(self._texts)
        if type != WORD:
            return None
        ruleset = self._library.ruleset
        words = ruleset.choices.get(kind) if kind else None
        if words is None:
            words = (
                ruleset.faces.unnumbered
                if kind and kind.family == "face"
                else codec.words_of(self._library)
            )
        return [word.name for word in words], among(words)

    def _has_number(self, type: Type, kind: Kind | None) -> bool:
        return type in (INT, BOOL, TEXT) or (
            type == WORD and kind not in self._library.ruleset.choices
        )

    def _slots(self, item: Type, kind: Kind | None, depth: int) -> int:
        size = len(self.names(item, kind, depth + 1))
        if not self.tells_order and self._members(item, kind):
            return 0
        return next((slots for most, slots in _ITEMS_BY_SIZE.items() if size <= most), 0) >> depth

    def _parts(self) -> tuple[str, ...]:
        return ("has", "first", "last") if self.tells_order else ("has",)

    def _small_numbers(self, item: Type) -> int:
        return _SMALL_NUMBERS if self._counts_numbers and item == INT else 0

    def names(self, type: Type, kind: Kind | None, depth: int = 0) -> list[str]:
        """Gives what is added to the value's own name, for each of its numbers."""
        return [*self._names(type, kind, depth)] if depth < _DEEPEST else []

    def _names(self, type: Type, kind: Kind | None, depth: int) -> Iterator[str]:
        item_kind, key_kind = (kind.item, kind.key) if kind else (None, None)
        if type.key and (keys := self._members(type.key, key_kind)):
            inner = self.names(type.items, item_kind, depth + 1)
            yield from (f"[{key}]{it}" for key in keys[0] for it in inner)
        elif type.key:
            for part, (each, its_kind) in {
                "keys": (type.keys, key_kind),
                "values": (type.items, item_kind),
            }.items():
                yield from (
                    f".{part}{it}" for it in self.names(list_of(each), _listed(its_kind), depth)
                )
        elif type.item:
            yield ".count"
            members = self._members(type.item, item_kind)
            for part in self._parts() if members else ():
                yield from (f".{part}[{name}]" for name in members[0]) if members else ()
            yield from (f".has[{number}]" for number in range(self._small_numbers(type.item)))
            inner = self.names(type.item, item_kind, depth + 1)
            yield from (
                f"[{n + 1}]{it}"
                for n in range(self._slots(type.item, item_kind, depth))
                for it in inner
            )
        elif type.record and type.is_compound:
            yield ""
            for field in type.record.fields:
                yield from (
                    f".{field.name}{it}" for it in self.names(field.type, field.kind, depth + 1)
                )
        else:
            yield from [""] * self._has_number(type, kind)
            yield from (f"={name}" for name in (self._members(type, kind) or [[]])[0])

    def write(self, b: Builder, at: Value, value: Value, kind: Kind | None, depth: int = 0) -> None:
        if not self.names(type := value.type, kind, depth):
            return
        at, value = b.keep(at), b.keep(value)
        if type.key:
            self._write_map(b, at, value, kind, depth)
        elif type.item:
            self._write_list(b, at, value, kind.item if kind else None, depth)
        elif type.record and type.is_compound:
            with b.when(~value.same(None)):
                self.put(b, at)
                place = 1
                for field in type.record.fields:
                    self.write(b, at + place, get(field, value), field.kind, depth + 1)
                    place += len(self.names(field.type, field.kind, depth + 1))
        else:
            if has_number := self._has_number(type, kind):
                number = b.let(_number_for(value), "number")
                with b.when(~number.same(0)):
                    self.put(b, at, number)
            if members := self._members(type, kind):
                self._write_member(b, at + int(has_number), members[1](b, value))

    def _write_member(self, b: Builder, at: Value, place: Value) -> None:
        with b.when((place := b.keep(place)) >= 0):
            self.put(b, at + place)

    def _write_list(
        self, b: Builder, at: Value, items: Value, kind: Kind | None, depth: int
    ) -> None:
        self.put(b, at, items.length)
        first = 1
        if members := self._members(items.type.items, kind):
            count = len(members[0])
            with b.counting(items.length) as place:
                member = b.let(members[1](b, b.let(items.item(place), "item")), "member")
                tests = place >= 0, place.same(0), place.same(items.length - 1)
                for part, holds in enumerate(tests[: len(self._parts())]):
                    with b.when(holds):
                        self._write_member(b, at + (first + part * count), member)
            first += len(self._parts()) * count
        if small := self._small_numbers(items.type.items):
            with b.each(items) as number, b.when(apply(Op.WITHIN, number, 0, small - 1)):
                self.put(b, at + number + first)
            first += small
        size = len(self.names(items.type.items, kind, depth + 1))
        if slots := self._slots(items.type.items, kind, depth):
            with b.counting(lesser(b, items.length, slots)) as place:
                self.write(b, at + place * size + first, items.item(place), kind, depth + 1)

    def _write_map(
        self, b: Builder, at: Value, entries: Value, kind: Kind | None, depth: int
    ) -> None:
        item_kind, key_kind = (kind.item, kind.key) if kind else (None, None)
        if keys := self._members(entries.type.keys, key_kind):
            size = len(self.names(entries.type.items, item_kind, depth + 1))
            with b.each(entries.keys()) as key, b.when((place := b.let(keys[1](b, key))) >= 0):
                self.write(
                    b, at + place * size, apply(Op.ENTRY, entries, key), item_kind, depth + 1
                )
            return
        of_keys, of_items = _listed(key_kind), _listed(item_kind)
        self.write(b, at, entries.keys(), of_keys, depth)
        self.write(
            b,
            at + len(self.names(entries.keys().type, of_keys, depth)),
            entries.values(),
            of_items,
            depth,
        )


def _listed(kind: Kind | None) -> Kind | None:
    return kind and kinds.list_of(kind)


def _number_for(value: Value) -> Value:
    if value.type == INT:
        return select(value.same(NO_NUMBER), 0, value)
    if value.type == WORD:
        return select(value.same(None), 0, get(layout.NUMBER, value))
    return select(value if value.type == BOOL else value.length > 0, 1, 0)
