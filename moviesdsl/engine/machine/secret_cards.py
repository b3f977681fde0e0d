"""The cards that each secret holds at one moment."""

from __future__ import annotations

from typing import NamedTuple

from moviesdsl.engine.machine.state import Card, Slot, Table


class CardPlace(NamedTuple):
    holder: int  # the table, then the seats, then the spaces
    slot: Slot


class Held(NamedTuple):
    cards: list[Card]
    seen_by: int


SecretCards = dict[CardPlace, Held]


def secret_cards(table: Table) -> SecretCards:
    found: SecretCards = {}
    for number, holder in enumerate(table.holders):
        for slot in (slot for slot in holder.slots if slot.is_secret):
            value = getattr(holder, slot.attribute)
            items = value if isinstance(value, list) else [value]
            cards = [item for item in items if isinstance(item, Card)]
            found[CardPlace(number, slot)] = Held(cards, getattr(holder, slot.seen_by))
    return found
