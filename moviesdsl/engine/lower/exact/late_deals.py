"""Face-down cards that are dealt only when they are first read, so that most never are.

A rule cannot stop wherever it reads a card. So it goes on with any card, and says which it needed.
The explorer then goes back, and puts a node in between at which chance deals that card.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from moviesdsl.engine.core import graph, layout
from moviesdsl.engine.core.form import Function, Local, Operand, Value, apply, as_value, get
from moviesdsl.engine.core.graph import DealtLate
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import NONE, Field, Sort, Type
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library

_HOLDERS = 2**12  # more than there can be of seats or spaces


def _secrets(dealt: list[DealtLate]) -> Iterator[tuple[int, Field, Field]]:
    """Gives each with its pool, and the number of its first holder's spot."""
    pairs = ((secret, it.pool) for it in dealt for secret in it.secrets)
    return ((place * _HOLDERS, *pair) for place, pair in enumerate(pairs, 1))


def _take(b: Builder, secret: Field, holder: list[Value], pool: Field, place: Operand) -> None:
    left = lists.copy_of(b, get(pool))
    b.set(secret, *holder, left.item(place))
    b.do(Op.DELETE_ITEM, left, place)
    b.set(pool, left)


def looks(library: Library, dealt: list[DealtLate]) -> dict[Field, Function]:
    """Gives what is to come before each read of a secret."""

    def write(first: int, secret: Field, pool: Field, b: Builder, *holder: Value) -> None:
        with b.when(get(secret, *holder).same(None)):
            place = as_value(0)
            if holder:
                is_player = secret.holder is Sort.PLAYER
                place = get(layout.SEAT, *holder) - 1 if is_player else get(layout.INDEX, *holder)
            with b.when(get(graph.NEEDED).same(0)):
                b.set(graph.NEEDED, place + first)
            _take(b, secret, [*holder], pool, 0)

    def taken(secret: Field) -> list[Local]:
        return [Local("holder", Type(secret.holder))] if secret.holder else []

    return {
        secret: define(library, "look", taken(secret), NONE, partial(write, first, secret, pool))
        for first, secret, pool in _secrets(dealt)
    }


def cards_left(b: Builder, dealt: list[DealtLate], spot: Value) -> Value:
    count = b.let(0, "count")
    for first, _, pool in _secrets(dealt):
        with b.when(apply(Op.WITHIN, spot, first, first + _HOLDERS - 1)):
            b.assign(count, get(pool).length)
    return count


def deal(b: Builder, dealt: list[DealtLate], spot: Value, place: Value) -> None:
    """Gives a spot the card at this place in its pool."""
    for first, secret, pool in _secrets(dealt):
        with b.when(apply(Op.WITHIN, spot, first, first + _HOLDERS - 1)):
            holders = [get(layout.HOLDERS[secret.holder])] if secret.holder else []
            _take(b, secret, [b.let(it.item(spot - first)) for it in holders], pool, place)
