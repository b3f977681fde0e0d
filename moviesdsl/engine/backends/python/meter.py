"""The limit on all that is held at once, which no single step can check."""

from __future__ import annotations

import sys
from typing import Any, TypeVar

from moviesdsl.common import limits
from moviesdsl.engine.machine.faults import Fault
from moviesdsl.engine.machine.state import Record, Table

_CHARACTERS_PER_ITEM = 8
_ITEMS_PER_HOLDER = 2  # an empty list, or a record, takes room too
_SMALL_COPY = 32  # items; the steps of a turn cannot make enough of these to fill the memory
_GROWING = (list, dict, str, Record)

Copy = TypeVar("Copy")


class _Meter:
    def __init__(self) -> None:
        self.unmeasured = 0  # steps and copied items since the position was last measured
        self.copies: list[Any] = []  # made in this turn
        self.copied = 0
        self.next_look = limits.HELD_ITEMS // 8

    def forget_unheld(self) -> None:
        """Drops the copies that no one holds, by Python's counts: locals are slow to walk."""
        unheld, copies, kept = _holders_of_last([[]]), self.copies, []
        while copies:  # the newest first, since it may be all that holds an older one
            if _holders_of_last(copies) > unheld:
                kept.append(copies[-1])
            copies.pop()
        self.copies, self.copied = kept[::-1], sum(map(_length, kept))
        self.next_look = self.copied + limits.HELD_ITEMS // 8


def _meter(table: Table) -> _Meter:
    meter: _Meter = vars(table).get("meter") or vars(table).setdefault("meter", _Meter())
    return meter


def _holders_of_last(copies: list[Any]) -> int:
    return sys.getrefcount(copies[-1])


def _length(value: Any) -> int:
    return len(value) // _CHARACTERS_PER_ITEM if type(value) is str else len(value)


def held(table: Table, copy: Copy) -> Copy:
    """Meters a list, map or text that may have taken far fewer steps than it has items."""
    if (length := _length(copy)) > _SMALL_COPY:
        meter = _meter(table)
        meter.copies.append(copy)
        meter.copied += length
        if meter.copied > meter.next_look:
            meter.forget_unheld()
            if meter.copied > limits.HELD_ITEMS:
                raise Fault(*limits.TOO_MUCH_HELD)
    return copy


def take_stock(table: Table, steps_used: int) -> bool:
    meter = _meter(table)
    meter.unmeasured += steps_used
    if meter.copies:
        meter.forget_unheld()
        meter.unmeasured += meter.copied
        meter.copies, meter.copied = [], 0
    if meter.unmeasured <= limits.HELD_ITEMS // 2:
        return False
    meter.unmeasured = 0
    return _items_on(table) > limits.HELD_ITEMS


def _items_on(table: Table) -> int:
    """What is shared counts once."""
    total, met = 0, set[int]()
    waiting = [getattr(each, slot.attribute) for each in table.holders for slot in each.slots]
    while waiting and total <= limits.HELD_ITEMS:
        value = waiting.pop()
        if not isinstance(value, _GROWING) or id(value) in met:
            continue
        met.add(id(value))
        inside = value.parts() if isinstance(value, Record) else value
        total += _ITEMS_PER_HOLDER + _length(inside)
        if isinstance(inside, dict):
            waiting += [*inside, *inside.values()]
        elif isinstance(inside, list) and any(
            issubclass(each, _GROWING) for each in set(map(type, inside))
        ):
            waiting += inside
    return total
