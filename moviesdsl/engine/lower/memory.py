"""Numbers that are no part of the position, and so outlast a RESTORE."""

from __future__ import annotations

from enum import IntEnum

from moviesdsl.engine.core.form import Operand, Value, apply, as_value
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.lower.builder import Builder


def _address(place: Operand) -> Operand:
    return place.value if isinstance(place, IntEnum) else place


def recall(place: Operand) -> Value:
    return apply(Op.RECALL, _address(place))


def remember(b: Builder, place: Operand, number: Operand) -> None:
    b.do(Op.REMEMBER, _address(place), number)


def increase(b: Builder, place: Operand, by: Operand) -> None:
    remember(b, place, recall(place) + by)


def recall_real(place: Operand) -> Value:
    return apply(Op.RECALL_REAL, _address(place))


def remember_real(b: Builder, place: Operand, number: Operand) -> None:
    b.do(Op.REMEMBER_REAL, _address(place), number)


def mix(*numbers: Operand) -> Value:
    mixed = as_value(numbers[0])
    for number in numbers[1:]:
        mixed = apply(Op.MIX, mixed, number)
    return mixed
