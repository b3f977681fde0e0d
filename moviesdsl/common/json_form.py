"""Turns a typed result into what `--json` prints."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from moviesdsl.common.amounts import Currency


def as_json(value: object) -> Any:
    """Makes each dataclass or named tuple an object, with a key for each field.

    A field is left out while it has its default, and always if it has `repr=False`. A class
    renames keys with `JSON_KEYS`, and a value of any other shape has its own `to_json`.
    """
    if isinstance(value, Currency):
        return value.as_json()
    if hasattr(value, "to_json"):
        return value.to_json()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if is_dataclass(value):
        keys = getattr(value, "JSON_KEYS", {})
        held = [(it, getattr(value, it.name)) for it in fields(value) if it.repr]
        return {keys.get(it.name, it.name): as_json(own) for it, own in held if own != it.default}
    if isinstance(value, Mapping):
        return {key: as_json(held) for key, held in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    return value


def walk(value: object) -> Iterator[object]:
    """Gives a value, and then everything inside it that `as_json` would write."""
    yield value
    if is_dataclass(value):
        value = [getattr(value, it.name, None) for it in fields(value) if it.repr]  # if it is set
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from walk(each)
