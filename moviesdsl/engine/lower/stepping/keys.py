"""Writes a position as a list of numbers, without what cannot affect the rest of the game."""

from __future__ import annotations

from moviesdsl.engine.core.form import Function, Local, Value, get
from moviesdsl.engine.core.stepping import SavedFrame
from moviesdsl.engine.core.types import INT, Field, Role, Sort, Type, list_of
from moviesdsl.engine.lower.builder import Builder, define, helper
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.stepping.codec import ABSENT, NUMBERS


def key_function(library: Library, relevant: set[Field], frames: list[SavedFrame]) -> Function:
    """A record stands as its number among those met, so that two names for one are not a pair."""
    played = sorted(
        (field for field in relevant if field.role is Role.POSITION), key=lambda it: it.attribute
    )
    held = [field for field in played if field.holder is not Sort.RECORD]
    saved = [field for frame in frames for fields in frame.relevant for field in fields]
    types = (type for field in held + saved for type in (field.type, *field.type.nested()))
    records = [type for type in dict.fromkeys(types) if type.record and type.is_compound]

    def write(b: Builder) -> Value:
        key = b.new_list(INT, 64, "key")
        for type in records:
            b.set(_met(b, type), b.new_list(type, 8, "met"))
        for field in held:
            with b.each_holder(field) as holder:
                _add(b, key, get(field, *holder))
        for number, frame in enumerate(frames):
            _add_frame(b, key, number, frame)
        _add_records(b, key, records, relevant)
        return key

    return define(library, "key", [], NUMBERS, write)


def _add_frame(b: Builder, key: Local, number: int, frame: SavedFrame) -> None:
    site, is_stack = get(frame.site), bool(frame.site.type.item)
    with b.when((site.length if is_stack else site) > 0):
        b.push(key, number)
        _add(b, key, site)
        if is_stack:
            for field in dict.fromkeys(field for fields in frame.relevant for field in fields):
                _add(b, key, get(field))
            return
        for place, fields in enumerate(frame.relevant, 1):
            with b.when(site.same(place)):
                for field in fields:
                    _add(b, key, get(field))


def _add_records(b: Builder, key: Local, records: list[Type], relevant: set[Field]) -> None:
    """Goes through those met, which may meet more. A chain of them can be too long to recurse."""
    done, has_more = [b.let(0, "done") for _ in records], b.let(bool(records), "has_more")
    b.push(key, ABSENT)  # no frame has this number
    with b.repeat(has_more):
        b.assign(has_more, False)
        for type, count in zip(records, done, strict=True):
            assert type.record
            with b.repeat(count < get(_met(b, type)).length):
                record = b.let(get(_met(b, type)).item(count), "record")
                for field in (field for field in type.record.fields if field in relevant):
                    _add(b, key, get(field, record))
                b.assign(count, count + 1)
                b.assign(has_more, True)


def _met(b: Builder, type: Type) -> Field:
    return b.library.extra_field((_met, type), "met", list_of(type), Role.SCRATCH)


def _add(b: Builder, key: Local, value: Value) -> None:
    codec.write(b, key, value, _by_number)


def _by_number(b: Builder, key: Local, record: Value) -> None:
    b.push(key, _number_among_met(b, record))


@helper(INT)
def _number_among_met(b: Builder, record: Value) -> Value:
    b.give_if(record.same(None), ABSENT)
    met = b.let(get(_met(b, record.type)), "met")
    with b.counting(met.length) as place:
        b.give_if(met.item(place).same(record), place)
    b.push(met, record)
    b.set(_met(b, record.type), met)
    return met.length - 1
