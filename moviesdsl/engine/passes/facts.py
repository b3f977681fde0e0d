"""What is sure to hold of a value before play: its range, that it is not none, or what it lists."""

from __future__ import annotations

from functools import reduce
from math import inf
from typing import Any, NamedTuple

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import FALSE, TRUE, Apply, Const, Local, Value
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, Field, Sort

_WIDEST = 2**64
_MOST_READ = 2_048  # items of a constant
_FIXED = {layout.SEAT, layout.BIT, layout.INDEX, layout.ROW, layout.COLUMN, layout.NUMBER}
_CAN_BE_NONE = (Sort.PLAYER, Sort.SPACE, Sort.WORD, Sort.DIE, Sort.RECORD, Sort.NONE)


class Fact(NamedTuple):
    """The bounds are a number's, or a list's length. For anything else, 1 means it is not none."""

    low: float = -inf
    high: float = inf
    items: Fact | None = None
    is_distinct: bool = False

    def either(self, other: Fact) -> Fact:
        if self is other:
            return self
        items = self.items and other.items and self.items.either(other.items)
        low, high = min(self.low, other.low), max(self.high, other.high)
        return Fact(low, high, items, self.is_distinct and other.is_distinct)

    def within(self, low: float, high: float) -> Fact:
        return self._replace(low=max(self.low, low), high=min(self.high, high))


UNKNOWN, PRESENT = Fact(), Fact(1, 1)
Known = dict[Value, Fact]  # for each local that has been set


class Facts:
    def __init__(self, players: list[Any], board: list[Any], can_be_out: bool) -> None:
        seats, spaces = len(players), len(board)
        self._fixed: dict[Field, Any] = {layout.ALL_SEATS: players}
        if not can_be_out:
            self._fixed |= {layout.PLAYERS: players, layout.OUT: False}
        self._board = board
        self.results: dict[object, Fact] = {}  # of the functions that have been folded
        self._constants: dict[Value, Fact] = {}
        self._fields: dict[Field, Fact] = {
            layout.CURRENT: PRESENT,
            layout.LEFT: PRESENT,
            layout.PLAYERS: Fact(0, seats, PRESENT, True),
            layout.BOARD: Fact(spaces, spaces, PRESENT, True),
            layout.SEAT: Fact(1, seats),
            layout.INDEX: Fact(0, spaces),
            layout.COLUMN: Fact(1, spaces),
        }

    def of(self, value: Value, known: Known) -> Fact:
        if type(value) is Apply:
            return self._applied(value, known)
        if type(value) is not Const:
            return known.get(value, UNKNOWN)
        if value not in self._constants:
            self._constants[value] = _of_constant(value.value)
        return self._constants[value]

    def _applied(self, value: Apply, known: Known) -> Fact:
        op, arguments = value.op, value.arguments
        if op is Op.GET:
            return self._fields.get(value.detail, UNKNOWN)
        if op is Op.CALL:
            return self.results.get(value.detail, UNKNOWN)
        if op is Op.SELECT:
            return self.of(arguments[1], known).either(self.of(arguments[2], known))
        if op is Op.ITEM:
            return self.of(arguments[0], known).items or UNKNOWN
        if op is Op.LENGTH:
            whole = self.of(arguments[0], known)
            return Fact(max(0, whole.low), whole.high)
        if op is Op.NARROW:
            return self.of(arguments[0], known)
        if op is Op.NEW:
            return PRESENT
        if op is Op.NEIGHBOURS:
            return Fact(0, 8, PRESENT)
        if op in (Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.MODULO, Op.RANGE):
            return _worked_out(op, *(self.of(each, known) for each in arguments))
        return UNKNOWN

    def settled(self, value: Apply, known: Known) -> Value:
        """Gives something simpler that comes to the same, or else the value itself."""
        op, arguments = value.op, value.arguments
        if op is Op.GET or op is Op.ITEM:
            return self._looked_up(value)
        if op not in _SETTLED:
            return value
        first, *others = (self.of(each, known) for each in arguments)
        if op is Op.SAME and _is_none(arguments[1]):
            return FALSE if first.low >= 1 and arguments[0].type.sort in _CAN_BE_NONE else value
        if op is Op.WITHIN and others[0].high <= first.low and first.high <= others[1].low:
            return TRUE
        if op is Op.LESS and (first.high < others[0].low or first.low >= others[0].high):
            return TRUE if first.high < others[0].low else FALSE
        if op is Op.NARROW and first.low > -(2**53) and first.high < 2**53:
            return arguments[0]
        if op is Op.IS_DISTINCT and first.is_distinct:
            return TRUE
        if op is Op.LENGTH and first.low == first.high:
            return Const(int(first.low), INT)
        return value

    def _looked_up(self, value: Apply) -> Value:
        if value.detail in self._fixed:
            return Const(self._fixed[value.detail], value.type)
        if not value.arguments or type(last := value.arguments[-1]) is not Const:
            return value
        if value.op is Op.GET:
            is_fixed = last.value is not None and value.detail in _FIXED
            return (
                Const(getattr(last.value, value.detail.attribute), value.type)
                if is_fixed
                else value
            )
        among = value.arguments[0]
        items = self._board if type(among) is Apply and among.detail is layout.BOARD else []
        items = among.value if type(among) is Const else items
        return Const(items[last.value], value.type) if 0 <= last.value < len(items) else value

    def given(self, test: Value, holds: bool, known: Known) -> Known:
        """Gives a copy of what is known, with what follows from how a test came out."""
        known = dict(known)
        self._learn(test, holds, known)
        return known

    def _learn(self, test: Value, holds: bool, known: Known) -> None:
        if type(test) is not Apply:
            return
        op, first = test.op, test.arguments[0] if test.arguments else None
        if op is Op.NOT and first:
            self._learn(first, not holds, known)
        elif op is (Op.AND if holds else Op.OR):
            for each in test.arguments:
                self._learn(each, holds, known)
        elif type(first) is Local and op is Op.SAME and not holds and _is_none(test.arguments[1]):
            known[first] = PRESENT
        elif type(first) is Local and op is Op.WITHIN and holds:
            lowest, highest = (self.of(each, known) for each in test.arguments[1:])
            known[first] = self.of(first, known).within(lowest.low, highest.high)


_SETTLED = {Op.SAME, Op.WITHIN, Op.LESS, Op.NARROW, Op.IS_DISTINCT, Op.LENGTH}


def _is_none(value: Value) -> bool:
    return type(value) is Const and value.value is None


def _of_constant(value: Any) -> Fact:
    if type(value) is int:
        return Fact(value, value) if abs(value) <= 2**53 else UNKNOWN
    if type(value) is not list:
        return UNKNOWN if value is None or isinstance(value, dict | str | bool) else PRESENT
    if not 0 < len(value) <= _MOST_READ:
        return UNKNOWN
    is_plain = not isinstance(value[0], list | dict)
    items = reduce(Fact.either, map(_of_constant, value))
    return Fact(len(value), len(value), items, is_plain and len({*value}) == len(value))


def _worked_out(op: Op, one: Fact, other: Fact) -> Fact:
    if op is Op.MODULO:
        return Fact(0, other.high - 1) if other.low > 0 else UNKNOWN
    if op is Op.RANGE:
        return Fact(
            max(0, other.low), other.high, _worked_out(Op.ADD, one, Fact(0, other.high - 1)), True
        )
    if op is Op.SUBTRACT:
        other = Fact(-other.high, -other.low)
    if not all(abs(end) < _WIDEST for end in (one.low, one.high, other.low, other.high)):
        return UNKNOWN
    if op is Op.MULTIPLY:
        corners = [a * b for a in (one.low, one.high) for b in (other.low, other.high)]
        return Fact(min(corners), max(corners))
    return Fact(one.low + other.low, one.high + other.high)
