"""Face-down cards that are dealt only when they are first read, so that most never are.

A rule cannot stop wherever it reads a card. So it goes on with any card, and says which it needed.
The explorer then goes back, and puts a node in between at which chance deals that card.
Where seats choose, a card is instead dealt as it is shown to all, since only then is it no secret.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from moviesdsl.engine.core import graph, layout
from moviesdsl.engine.core.form import Function, Local, Operand, Value, apply, as_value, blank, get
from moviesdsl.engine.core.graph import DealtLate, Trouble
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import NONE, SEATS, Field, Sort, Type
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.exact.stops import Stops, follow, is_following
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.seating import is_seen_by_all
from moviesdsl.engine.lower.stepping.modes import aside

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


def _place_of(secret: Field, holder: tuple[Value, ...]) -> Value:
    if not holder:
        return as_value(0)
    is_player = secret.holder is Sort.PLAYER
    return get(layout.SEAT, *holder) - 1 if is_player else get(layout.INDEX, *holder)


def _taken(secret: Field) -> list[Local]:
    return [Local("holder", Type(secret.holder))] if secret.holder else []


def showings(library: Library, dealt: list[DealtLate], stops: Stops) -> dict[Field, Function]:
    """Gives what is to come before each change to who has seen a secret, and takes the same."""

    def write(topic: int, secret: Field, pool: Field, b: Builder, *given: Value) -> None:
        *holder, seats = given
        b.give_if(~apply(Op.OVERLAP, seats, seats) | ~get(secret, *holder).same(None))
        with b.when(~is_seen_by_all(b, seats)):
            stops.give_up(b, Trouble.A_SECRET)
        with aside(b, is_following()):
            real = follow(b, topic, _place_of(secret, (*holder,)), get(pool))
            with b.when(is_following()):
                _take(b, secret, holder, pool, real)
                b.give()
        _take(b, secret, holder, pool, stops.evenly(b, get(pool).length))

    return {
        secret.seen_by: define(
            library,
            "show",
            [*_taken(secret), Local("seats", SEATS)],
            NONE,
            partial(write, graph.FIRST_LATE_DEAL - place, secret, pool),
        )
        for place, (_, secret, pool) in enumerate(_secrets(dealt))
        if secret.seen_by
    }


def looks(library: Library, dealt: list[DealtLate], is_for_odds: bool) -> dict[Field, Function]:
    """Gives what is to come before each read of a secret."""

    def write(first: int, secret: Field, pool: Field, b: Builder, *holder: Value) -> None:
        with b.when(get(secret, *holder).same(None)):
            if is_for_odds:
                with b.when(get(graph.NEEDED).same(0)):
                    b.set(graph.NEEDED, _place_of(secret, holder) + first)
            else:
                b.set(graph.TROUBLE, Trouble.A_SECRET.value)
            _take(b, secret, [*holder], pool, 0)

    return {
        secret: define(library, "look", _taken(secret), NONE, partial(write, first, secret, pool))
        for first, secret, pool in _secrets(dealt)
    }


def cards_left(b: Builder, dealt: list[DealtLate], spot: Value) -> Value:
    count = b.let(0, "count")
    for first, _, pool in _secrets(dealt):
        with b.when(apply(Op.WITHIN, spot, first, first + _HOLDERS - 1)):
            b.assign(count, get(pool).length)
    return count


def deal(b: Builder, dealt: list[DealtLate], spot: Value, place: Value) -> None:
    """Gives a spot the card at this place in its pool, now or when the set-up comes to it."""
    spots = {secret: first for first, secret, _ in _secrets(dealt)}
    for each in dealt:
        earlier: Value = -get(each.done)
        for secret in each.secrets:
            first = spots[secret]
            holders = [get(layout.HOLDERS[secret.holder])] if secret.holder else []
            with b.when(apply(Op.WITHIN, spot, first, first + _HOLDERS - 1)):
                with b.when((ahead := b.let(earlier + spot - first, "ahead")) >= 0):
                    _put_by(b, each, ahead, b.let(get(each.pool).item(place), "card"))
                _take(b, secret, [b.let(it.item(spot - first)) for it in holders], each.pool, place)
            earlier = earlier + (holders[0].length if holders else 1)


def _put_by(b: Builder, dealt: DealtLate, ahead: Value, card: Value) -> None:
    known = lists.copy_of(b, get(dealt.known))
    with b.repeat(known.length <= ahead):
        b.push(known, blank(card.type))
    b.do(Op.PUT_ITEM, known, ahead, card)
    b.set(dealt.known, known)
