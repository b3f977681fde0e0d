"""In a rerun, an event that is pinned goes as the script says, and any other is left to luck."""

from __future__ import annotations

from moviesdsl.engine.core.form import Value, apply, as_value, get, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import FIRST_CARD, LAST_CARD, Script
from moviesdsl.engine.core.types import BOOL, INT, NONE, Field, Role, map_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.memory import recall
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.stepping.codec import ABSENT, CURSOR, NUMBERS
from moviesdsl.engine.lower.stepping.modes import by_dice, row_of, rows_in

IS_ASTRAY = Field("is_astray", BOOL, None, Role.RUNNING)  # a pin did not fit
_PINS = Field("pins", map_of(INT, INT))  # for each key, where its numbers are in memory
_RESERVED = Field("reserved", NUMBERS)  # the cards that pins are still going to draw
KEPT = [_PINS, _RESERVED]
ANY, FIRST, RESERVED_FIRST, EVEN_IF_RESERVED = range(4)  # how a card that is not pinned is drawn


@helper(NONE)
def load(b: Builder, number: Value) -> None:
    """Takes up one of the script's guesses."""
    pins, reserved = lists.new_map(b, _PINS.type), b.new_list(INT, 4, "reserved")
    start = b.let(row_of(Script.PINS, number % rows_in(Script.PINS)), "start")
    at = b.let(start + 1, "at")
    with b.counting(recall(start)):
        b.do(Op.PUT_ENTRY, pins, recall(at), at + 2)
        with b.when(
            recall(at + 1).same(1) & apply(Op.WITHIN, recall(at + 2), FIRST_CARD, LAST_CARD)
        ):
            b.push(reserved, recall(at + 2))
        b.assign(at, at + recall(at + 1) + 2)
    b.set(_PINS, pins)
    b.set(_RESERVED, reserved)
    b.set(IS_ASTRAY, False)


@helper(BOOL)
def is_pinned(b: Builder, key: Value) -> bool:
    """If it is, the cursor is left at its numbers."""
    b.give_if(~apply(Op.HAS_KEY, get(_PINS), key), False)
    b.set(CURSOR, apply(Op.ENTRY, get(_PINS), key))
    return True


@helper(INT)
def outcome(b: Builder, key: Value, options: Value, manner: int) -> Value:
    """Gives a place among the options."""
    is_of_cards = options.type.items.record and not options.type.items.is_compound
    with b.when(is_pinned(b, key)):
        wanted = codec.next_number(b)
        place = codec.place_of_identity(b, wanted, options)
        if is_of_cards:
            _release(b, wanted)
        b.give_if(~place.same(ABSENT), place)
        b.set(IS_ASTRAY, True)
    if is_of_cards and manner != EVEN_IF_RESERVED:
        with b.when(get(_RESERVED).length > 0):
            places = _free_places(b, options, as_value(manner == RESERVED_FIRST))
            with b.when(places.length > 0):
                b.give(places.item(0 if manner == FIRST else by_dice(b, places.length)))
    return as_value(0) if manner == FIRST else by_dice(b, options.length)


@helper(INT)
def number_below(b: Builder, key: Value, count: Value) -> Value:
    with b.when(is_pinned(b, key)):
        number = codec.next_number(b)
        b.give_if((number >= 0) & (number < count), number)
    return by_dice(b, count)


@helper(NONE)
def _release(b: Builder, card: Value) -> None:
    left = b.let(get(_RESERVED), "left")
    place = lists.place_of(b, card, left)
    with b.when(place > 0):
        b.do(Op.DELETE_ITEM, left, place - 1)
        b.set(_RESERVED, left)


@helper(NUMBERS)
def _free_places(b: Builder, cards: Value, wants_reserved: Value) -> Value:
    """Finds the cards that no pin is waiting for; or else those that one is."""
    left, places = lists.copy_of(b, get(_RESERVED)), b.new_list(INT, cards.length, "places")
    with b.counting(cards.length) as place:
        claim = lists.place_of(b, b.let(codec.identity(b, cards, place)), left)
        with b.when(claim > 0):
            b.do(Op.DELETE_ITEM, left, claim - 1)
        with b.when(select(wants_reserved, claim > 0, claim.same(0))):
            b.push(places, place)
    return places
