"""Lists the secrets and decks as numbers, and lays out others in their place.

A world has its pools, as a count and then a list of cards for each. Then, for each holder of each
hidden field, it has a length and that many numbers. Among cards, a hole takes any from its pool.
"""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.engine.core.form import Operand, Value, apply, as_value, blank, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import (
    ANYWHERE,
    AS_IT_IS,
    FIRST_HOLE,
    HOLE,
    LAST_CARD,
    SECRET_NUMBER,
    WORLD,
    Script,
)
from moviesdsl.engine.core.types import INT, NONE, Field, Type, list_of
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.stepping import codec, pins, watching
from moviesdsl.engine.lower.stepping.codec import CURSOR
from moviesdsl.engine.lower.stepping.modes import row_of, rows_in, scripted


def hidden_fields(library: Library) -> list[Field]:
    """Decks come last, so that they are left the cards which the turn is known to draw."""
    state = [library.fields[field] for field in library.ruleset.state]
    secrets = [field for field in state if field.seen_by and not field.is_top]
    return secrets + [field for field in state if field.cards is not None]


def spots(b: Builder) -> Value:
    """For each holder of each hidden field, gives who has seen it, a length, and numbers."""
    found = b.new_list(INT, 64)
    for field in hidden_fields(b.library):
        with b.each_holder(field) as holder:
            b.push(found, apply(Op.BITS, get(field.seen_by, *holder)) if field.seen_by else 0)
            value = get(field, *holder)
            is_pile = field.card_type and field.type.item
            codec.write(b, found, value if is_pile else codec.written(b, value))
    return found


@helper(NONE)
def deal(b: Builder) -> None:
    """Lays out one of the script's worlds, if it has any."""
    fields = hidden_fields(b.library)
    b.give_if(rows_in(Script.WORLDS).same(0) if fields else as_value(True))
    key = watching.next_key(b, as_value(WORLD), as_value(0))
    number = pins.number_below(b, key, b.let(rows_in(Script.WORLDS)))
    watching.record(b, key, watching.NO_ONE, watching.alone(number))
    b.set(CURSOR, row_of(Script.WORLDS, number))
    kinds = dict.fromkeys(field.card_type for field in fields if field.card_type)
    pools = {kind: codec.read(b, blank(list_of(list_of(kind))), None) for kind in kinds}
    for field in fields:
        with b.each_holder(field) as holder:
            length = codec.next_number(b)
            with b.when(~length.same(AS_IT_IS)):
                b.set(field, *holder, _laid(b, field, length, pools))
                if field.top:
                    b.set(field.top, select(length > 0, get(field).item(0), None))


def _laid(b: Builder, field: Field, length: Value, pools: dict[Type, Value]) -> Value:
    if not field.card_type:
        value = b.let(blank(field.type), "value")
        with b.when(length > 0):
            b.assign(value, codec.read(b, value, _mended))
        return value
    manner = pins.ANY if field.cards is None else pins.RESERVED_FIRST
    cards = _cards(b, length, pools[field.card_type], manner)
    return cards if field.type.item else cards.item(0)


@helper(1)
def _with_any_order(b: Builder, places: Value, cards: Value) -> Value:
    """Shuffles the cards that are in those places."""
    left = b.new_list(cards.type.items, places.length, "left")
    with b.each(places) as place:
        b.push(left, cards.item(place))
    with b.each(places) as place:
        b.do(Op.PUT_ITEM, cards, place, _drawn(b, left, pins.EVEN_IF_RESERVED))
    return cards


def _cards(b: Builder, length: Value, pools: Value, manner: int) -> Value:
    card = pools.type.items.items
    cards, unsettled = b.new_list(card, length, "cards"), b.new_list(INT, length, "unsettled")
    is_mixed = b.let(False, "is_mixed")
    with b.counting(length) as place:
        number = codec.next_number(b)
        b.assign(is_mixed, is_mixed | (number > LAST_CARD))
        with b.when((number > LAST_CARD) | (number <= FIRST_HOLE)):
            b.push(unsettled, place)
        b.push(
            cards,
            _card(
                b, blank(card), select(number > LAST_CARD, number - ANYWHERE, number), pools, manner
            ),
        )
    with b.when(is_mixed):
        b.assign(cards, _with_any_order(b, unsettled, cards))
    return cards


@helper(INT)
def _mended(b: Builder, number: Value) -> Value:
    b.give_if(scripted(Script.MAY_MEND).same(0), number)
    key, cursor = watching.next_key(b, as_value(SECRET_NUMBER), as_value(0)), b.let(get(CURSOR))
    mended = b.let(number, "mended")
    with b.when(pins.is_pinned(b, key)):
        pinned = codec.next_number(b)
        b.assign(mended, select(apply(Op.WITHIN, pinned, 0, limits.DIE_FACES), pinned, number))
    watching.record(b, key, watching.NO_ONE, watching.alone(mended))
    b.set(CURSOR, cursor)
    return mended


@helper(0)
def _card(b: Builder, no_card: Value, number: Value, pools: Value, manner: int) -> Operand:
    with b.when(number > FIRST_HOLE):
        b.give(codec.from_number(b, number, no_card.type))
    pool = b.let(pools.item(-number + FIRST_HOLE), "pool")
    b.give_if(pool.length.same(0), no_card)
    return _drawn(b, pool, manner)


def _drawn(b: Builder, pool: Value, manner: int) -> Value:
    key, cursor = watching.next_key(b, as_value(HOLE), as_value(0)), b.let(get(CURSOR), "cursor")
    place = pins.outcome(b, key, pool, manner)
    watching.note_outcome(b, key, b.let(codec.identity(b, pool, place)), False)
    card = b.let(pool.item(place), "card")
    b.do(Op.DELETE_ITEM, pool, place)
    b.set(CURSOR, cursor)
    return card
