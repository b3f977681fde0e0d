"""Moving cards. A pile's top is its first item.

A pile in order is really shuffled, so rules can read it. Each draw is still put to the host, with
the top card as the one that is fated: a real table, a scenario or a log can bring up another.
"""

from __future__ import annotations

from moviesdsl.engine.core.form import (
    Const,
    Local,
    Problem,
    Value,
    apply,
    as_value,
    blank,
    get,
    select,
)
from moviesdsl.engine.core.module import ChanceSite
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, NONE, Field, Sort, Type, list_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.peeks import end_peeks, hide

_NO_CARD = Problem("This puts none in a pile.", "Check first with `if ... != none`.")
_CARDS_PER_STEP = 16


def store(b: Builder, field: Field, holder: list[Value], value: Value) -> None:
    """Sets any state, and ends whatever look at it was only until it changed."""
    if field.top:
        value = b.keep(value)
        b.set(field.top, select(value.length > 0, value.item(0), None))
        hide(b, field.top, [])
    b.set(field, *holder, value)
    end_peeks(b, field, holder)


@helper(0)
def in_new_order(b: Builder, cards: Value) -> Value:
    """Shuffles the cards. No one is told how they fell, and so the log does not say."""
    b.charge(cards.length // _CARDS_PER_STEP)
    cards = lists.copy_of(b, cards)
    with b.counting(cards.length, 1) as place:
        _swap(b, cards, place, b.let(apply(Op.PICK, place + 1), "other"))
    return cards


def _swap(b: Builder, cards: Local, one: Value, other: Value) -> None:
    card = b.let(cards.item(one), "card")
    b.do(Op.PUT_ITEM, cards, one, cards.item(other))
    b.do(Op.PUT_ITEM, cards, other, card)


def turn_up(b: Builder, pile: Field, site: ChanceSite) -> None:
    """Settles which card is on top."""
    assert pile.top and pile.top.seen_by
    cards, seen_by = b.let(get(pile), "cards"), get(pile.top.seen_by)
    place, is_seen = b.let(0, "place"), b.let(apply(Op.OVERLAP, seen_by, seen_by), "is_seen")
    is_as_laid = not (pile.cards or pile.is_shuffled_into)  # so even a real table has no surprise
    for is_settled in (True, False):
        with b.when((cards.length > 0) & (is_seen if is_settled else ~is_seen)):
            site = site._replace(is_in_order=True, is_settled=is_settled or is_as_laid)
            b.assign(place, b.let(apply(Op.CHANCE, pile.name, cards, detail=site)))
    with b.when(place > 0):
        _swap(b, changed := lists.copy_of(b, cards), as_value(0), place)
        store(b, pile, [], changed)


def draw_top(b: Builder, pile: Field, site: ChanceSite) -> Value:
    turn_up(b, pile, site)
    cards = b.let(get(pile), "cards")
    store(b, pile, [], apply(Op.SLICE, cards, 1, cards.length))
    return cards.item(0)


def shuffle_into(
    b: Builder, source: Field, whose: list[Value], pile: Field, holder: list[Value]
) -> None:
    cards = b.let(get(source, *whose), "cards")
    store(b, source, whose, blank(source.type))
    mixed = lists.append(b, get(pile, *holder), cards)
    is_drawn_by_chance = pile.cards is not None and not pile.top
    store(b, pile, holder, mixed if is_drawn_by_chance else in_new_order(b, mixed))


def take_all(b: Builder, source: Field, whose: list[Value]) -> Value:
    """All that it holds, as a list."""
    held = b.let(get(source, *whose), "held")
    if not source.type.item:
        b.present(held, _NO_CARD)
    store(b, source, whose, blank(source.type))
    return held if source.type.item else apply(Op.LIST, held, type=list_of(source.type))


def lay(b: Builder, cards: Value, pile: Field, holder: list[Value], is_on_top: bool) -> None:
    cards, there = b.keep(cards), b.let(get(pile, *holder), "there")
    whole = lists.append(b, *((cards, there) if is_on_top else (there, cards)))
    if pile.top and not is_on_top:  # whoever has seen its top still knows it
        with b.when(there.length.same(0)):
            store(b, pile, holder, whole)
        b.set(pile, whole)
    else:
        store(b, pile, holder, whole)


def fetch(b: Builder, cards: Value, whose: Value, pile: Field, holder: list[Value]) -> None:
    """Takes each from wherever it lies, unless it has been drawn or taken out already."""
    cards, whose = b.keep(cards), b.keep(whose)
    b.charge(cards.length * (_all_cards(b, pile.type.items).length // _CARDS_PER_STEP + 1))
    with b.counting(cards.length) as place:
        card = b.present(cards.item(place), _NO_CARD)
        needed = _copies(b, card, apply(Op.SLICE, cards, 0, place + 1))
        with b.when(_loose(b, card) < needed):
            is_found = _take(b, card, whose, pile, holder[0] if holder else blank(NONE))
            cure = "Draw it first, or check with `if card not in ...`."
            b.fail_if(~is_found, Problem(f"This card is in `{pile.name}` already.", cure))


def _places(b: Builder, card: Type) -> list[Field]:
    """Finds where cards lie. A field for one is a pointer, unless drawn into or put from."""
    library = b.library
    return [
        library.fields[field]
        for field in library.ruleset.state
        if library.fields[field].type == list_of(card)
        or (library.fields[field].type == card and field.holds_cards)
    ]


def _all_cards(b: Builder, card: Type) -> Value:
    cards = [each for place in _places(b, card) for each in place.cards or []]
    return Const(cards, list_of(card))


@helper(INT)
def _copies(b: Builder, card: Value, cards: Value) -> Value:
    found = b.let(0, "copies")
    with b.each(cards) as other, b.when(other.same(card)):
        b.assign(found, found + 1)
    return found


@helper(INT)
def _loose(b: Builder, card: Value) -> Value:
    """How many copies of it are in no place at all."""
    loose = b.let(_copies(b, card, _all_cards(b, card.type)), "loose")
    for field in _places(b, card.type):
        with b.each_holder(field) as holder:
            held = b.keep(get(field, *holder))
            there = _copies(b, card, held) if field.type.item else select(held.same(card), 1, 0)
            b.assign(loose, loose - there)
    return loose


@helper(BOOL)
def _take(b: Builder, card: Value, whose: Value, pile: Field, holder: Value) -> bool:
    """Takes a card from anywhere but that pile: first from this player, or with none, a deck."""

    def take_from(field: Field, owner: list[Value]) -> None:
        held = b.let(get(field, *owner), "held")
        with b.when(~owner[0].same(holder) if field is pile else as_value(True)):
            place = (
                lists.place_of(b, card, held) if field.type.item else select(held.same(card), 1, 0)
            )
            with b.when(place > 0):
                left = lists.copy_of(b, held) if field.type.item else blank(field.type)
                if field.type.item:
                    b.do(Op.DELETE_ITEM, left, place - 1)
                store(b, field, owner, left)
                b.give(True)

    places = [field for field in _places(b, card.type) if field.holder or field is not pile]
    with b.when(whose.same(None)):
        for field in (field for field in places if field.cards is not None):
            take_from(field, [])
    with b.when(~whose.same(None)):
        for field in sorted(places, key=lambda it: not it.type.item):
            if field.holder is Sort.PLAYER:
                take_from(field, [whose])
    for field in sorted(places, key=lambda it: (it.cards is not None, it.holder is not None)):
        with b.each_holder(field) as owner:
            take_from(field, owner)
    return False
