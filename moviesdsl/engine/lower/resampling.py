"""Makes a position into another that one seat cannot tell from it.

Nothing that the seat has not seen may shape a sample: unseen cards are put in order before they
are dealt again, and other secrets are taken from stand-ins.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import FALSE, Const, Local, Value, apply, get, select
from moviesdsl.engine.core.module import Resampling
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, Field, Role, Sort, Type, list_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.numbers import lesser


def _by_luck(b: Builder, count: Value) -> Value:
    return b.let(apply(Op.SCALE, b.let(apply(Op.LUCK)), count), "place")


class Resampler:
    def __init__(self, library: Library) -> None:
        def given(field: Field, name: str, type: Type) -> Field:
            return library.extra_field((field, name), name, type, Role.FIXED)

        state = [library.fields[field] for field in library.ruleset.state]
        self.known_cards = {d: given(d, "known", d.type) for d in state if d.cards is not None}
        self.secrets = {
            secret: Resampling(
                given(secret, "is_unseen", list_of(BOOL)),
                None if self._deck_of(secret) else given(secret, "stand_ins", list_of(secret.type)),
            )
            for secret in state
            if secret.seen_by
        }

    def _deck_of(self, secret: Field) -> Field | None:
        card = secret.type.items if secret.type.sort is Sort.LIST else secret.type
        return next((deck for deck in self.known_cards if deck.type.items == card), None)

    @contextmanager
    def _each_unseen(self, b: Builder, secret: Field) -> Iterator[tuple[list[Value], Value]]:
        flags = b.let(get(self.secrets[secret].is_unseen), "is_unseen")
        with b.counting(flags.length) as place, b.when(flags.item(place)):
            yield (
                [b.let(get(layout.HOLDERS[secret.holder]).item(place))] if secret.holder else [],
                place,
            )

    def resample(self, b: Builder) -> None:
        for secret, (flags, stand_ins) in self.secrets.items():
            if stand_ins:
                with self._each_unseen(b, secret) as (holder, place):
                    each = b.let(get(stand_ins).length // get(flags).length, "each")
                    b.set(secret, *holder, get(stand_ins).item(place * each + _by_luck(b, each)))
        for first in (deck for deck in self.known_cards if self._deck_of(deck) is deck):
            decks = [deck for deck in self.known_cards if deck.type == first.type]
            secrets = [it for it in self.secrets if self._deck_of(it) is first and not it.is_top]
            if secrets or len(decks) > 1 or first.top:
                self._deal_again(b, decks, secrets)

    def _deal_again(self, b: Builder, decks: list[Field], secrets: list[Field]) -> None:
        """The decks are all those of one kind of card."""
        every = [card for deck in decks for card in deck.cards or []]
        printed = Const(list(dict.fromkeys(every)), decks[0].type)
        copies = b.new_list(INT, printed.length, "copies")
        with b.counting(printed.length):
            b.push(copies, 0)

        def count(cards: Value) -> None:
            with b.each(cards) as card, b.when(~card.same(None)):
                place = b.let(get(layout.PLACE_IN_DECK, card), "place")
                b.do(Op.PUT_ITEM, copies, place, copies.item(place) + 1)

        for secret in secrets:
            with self._each_unseen(b, secret) as (holder, _):
                held = get(secret, *holder)
                count(held if held.type.item else apply(Op.LIST, held, type=printed.type))
        parted = [self._parted(b, deck) for deck in decks]
        for _, unknown, _ in parted:
            count(unknown)
        pool = b.new_list(printed.type.items, len(every), "pool")
        with b.counting(printed.length) as place, b.counting(copies.item(place)):
            b.push(pool, printed.item(place))
        dealt = [b.let(unknown, "dealt") for _, unknown, _ in parted]
        is_dealt = [
            _deal_from_its_own(b, deck, cards, pool) if len(decks) > 1 and deck.cards else FALSE
            for deck, cards in zip(decks, dealt, strict=True)
        ]
        for secret in secrets:
            with self._each_unseen(b, secret) as (holder, _):
                b.set(secret, *holder, _dealt_like(b, b.let(get(secret, *holder)), pool))
        for deck, cards, is_done, (top, _, drawn) in zip(
            decks, dealt, is_dealt, parted, strict=True
        ):
            with b.when(~is_done):
                is_all_the_rest = len(decks) == 1 and not deck.top
                b.assign(cards, pool if is_all_the_rest else _dealt_like(b, cards, pool))
            b.set(deck, whole := lists.append(b, lists.append(b, top, cards), drawn))
            if deck.top:
                b.set(deck.top, select(whole.length > 0, whole.item(0), None))

    def _parted(self, b: Builder, deck: Field) -> tuple[Value, Value, Value]:
        """Its top card if that has been seen, the unknown ones, and those that this turn draws."""
        cards, drawn = b.let(get(deck), "cards"), b.new_list(deck.type.items, 0, "drawn")
        seen = b.let(0, "seen")
        if deck.top:
            is_unseen = get(self.secrets[deck.top].is_unseen).item(0)
            b.assign(seen, select(is_unseen, 0, lesser(b, cards.length, 1)))
        unknown = b.let(apply(Op.SLICE, cards, seen, cards.length), "unknown")
        with b.each(get(self.known_cards[deck])) as card:
            place = lists.place_of(b, card, unknown)
            with b.when(place > 0):
                b.do(Op.DELETE_ITEM, unknown, place - 1)
                b.push(drawn, card)
        return b.let(apply(Op.SLICE, cards, 0, seen), "top"), unknown, drawn


def _deal_from_its_own(b: Builder, deck: Field, cards: Local, pool: Value) -> Value:
    """Deals a deck only its own cards, if it has no other's, as the backs show. Says whether."""
    assert deck.cards
    first, last = deck.cards[0].place, deck.cards[-1].place

    def its_own(among: Value) -> Value:
        found = b.new_list(deck.type.items, among.length, "own")
        with b.each(among) as card:
            place = select(card.same(None), -1, get(layout.PLACE_IN_DECK, card))
            with b.when(apply(Op.WITHIN, place, first, last)):
                b.push(found, card)
        return found

    is_unmixed = b.let(its_own(cards).length.same(cards.length), "is_unmixed")
    with b.when(is_unmixed):
        b.assign(cards, _dealt_like(b, cards, its_own(pool)))
        with b.each(cards) as card:
            b.do(Op.DELETE_ITEM, pool, lists.place_of(b, card, pool) - 1)
    return is_unmixed


def _dealt_like(b: Builder, held: Value, pool: Value) -> Value:
    size = held.length if held.type.item else select(held.same(None), 0, 1)
    size = b.let(lesser(b, size, pool.length), "size")
    hand = b.new_list(pool.type.items, size, "hand")
    with b.counting(size):
        place = _by_luck(b, pool.length)
        b.push(hand, pool.item(place))
        b.do(Op.DELETE_ITEM, pool, place)
    return hand if held.type.item else lists.last(b, hand)
