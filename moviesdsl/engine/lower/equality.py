"""Whether two values are equal, for each type."""

from __future__ import annotations

from moviesdsl.engine.core.form import Const, Value, apply, blank, get
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import (
    BOOL,
    INT,
    NONE,
    TEXT,
    Field,
    Role,
    Sort,
    Type,
    list_of,
    merged,
)
from moviesdsl.engine.lower.builder import Builder, helper, widened

CHARACTERS_PER_STEP = 1024
_NUMBERS_PER_STEP = 32


def is_same(one: Value, other: Value) -> Value:
    """Compares values that have no parts."""
    return apply(Op.TEXT_EQUAL, one, other) if one.type == TEXT else one.same(other)


def equal(b: Builder, one: Value, other: Value) -> Value:
    type = merged(one.type, other.type)
    is_short = isinstance(one, Const) or isinstance(other, Const)
    if type == TEXT and not is_short:
        one = b.keep(one)
        b.charge(one.length // CHARACTERS_PER_STEP)
    if not type.is_compound or NONE in (one.type, other.type):
        return is_same(one, other)
    one, other = widened(b, one, type), widened(b, other, type)
    return _compare(b, one, other) if type.parts else _compare_parts(b, one, other, False)


def _waiting(b: Builder, type: Type) -> Field | None:
    """Records that can hold their own kind wait in pairs, since a chain may be very long."""
    if type.record is None or type not in type.nested():
        return None
    return b.library.extra_field((_waiting, type), "waiting", list_of(type), Role.SCRATCH)


@helper(BOOL)
def _compare(b: Builder, one: Value, other: Value) -> Value:
    b.do(Op.FORGET_MEETINGS)
    types = dict.fromkeys([one.type, *one.type.nested()])
    queues = [queue for each in types if (queue := _waiting(b, each))]
    for queue in queues:
        b.set(queue, b.new_list(queue.type.items))
    b.give_if(~_compare_parts(b, one, other, True), False)
    has_more = b.let(bool(queues), "has_more")
    with b.repeat(has_more):
        b.assign(has_more, False)
        for queue in queues:
            pairs = b.let(get(queue), "pairs")
            b.set(queue, b.new_list(queue.type.items))
            with b.counting(pairs.length // 2) as pair:
                b.assign(has_more, True)
                both = pairs.item(pair * 2), pairs.item(pair * 2 + 1)
                b.give_if(~_compare_parts(b, *both, True), False)
    return Const(True, BOOL)


@helper(BOOL)
def _compare_parts(b: Builder, one: Value, other: Value, may_meet_again: bool) -> bool:
    type = one.type
    if type.record:
        b.give_if(one.same(other), True)
        b.give_if(one.same(None) | other.same(None), False)
    else:
        b.give_if(apply(Op.IS_SHARED, one, other), True)
        b.give_if(~one.length.same(other.length), False)
    # Without this, a shared part is gone through once for each way to reach it: maybe billions.
    if may_meet_again:
        b.give_if(b.let(apply(Op.HAVE_MET, one, other)), True)
    if type.record:
        b.charge(1 + len(type.record.fields))
        for field in type.record.fields:
            _require_equal(b, get(field, one), get(field, other))
    elif type.sort is Sort.MAP:
        b.charge(one.length)
        keys = b.let(one.keys(), "keys")
        with b.each(keys) as key:
            b.give_if(~apply(Op.HAS_KEY, other, key), False)
        b.charge(one.length + 1)
        with b.each(keys) as key:
            _require_equal(b, apply(Op.ENTRY, one, key), apply(Op.ENTRY, other, key))
    else:
        b.charge(one.length // (_NUMBERS_PER_STEP if type.items == INT else 1) + 1)
        with b.counting(one.length) as place:
            _require_equal(b, one.item(place), other.item(place))
    return True


def _require_equal(b: Builder, one: Value, other: Value) -> None:
    if queue := _waiting(b, one.type):
        pairs = b.let(get(queue), "pairs")
        b.push(pairs, one)
        b.push(pairs, other)
        b.set(queue, pairs)
    elif one.type.is_compound:
        b.give_if(~_compare_parts(b, one, other, True), False)
    else:
        b.give_if(~equal(b, one, other), False)


def identical(b: Builder, one: Value, other: Value) -> Value:
    """Whether they are equal, with the very same records."""
    if not one.type.holds_records:
        return equal(b, one, other)
    return one.same(other) if one.type.record else _hold_the_same(b, one, other)


@helper(BOOL)
def _hold_the_same(b: Builder, one: Value, other: Value) -> bool:
    b.give_if(apply(Op.IS_SHARED, one, other), True)
    b.give_if(~one.length.same(other.length), False)
    b.charge(one.length)
    if one.type.key:
        with b.each(one.keys()) as key:
            b.give_if(~apply(Op.HAS_KEY, other, key), False)
            b.give_if(~identical(b, apply(Op.ENTRY, one, key), apply(Op.ENTRY, other, key)), False)
    else:
        with b.counting(one.length) as place:
            b.give_if(~identical(b, one.item(place), other.item(place)), False)
    return True


def is_blank(value: Value) -> Value:
    has_length = value.type.item or value.type == TEXT
    return value.length.same(0) if has_length else value.same(blank(value.type))
