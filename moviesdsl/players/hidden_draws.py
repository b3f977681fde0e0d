"""Which of a turn's face-down cards a seat has seen.

Copies of a card are one object, so each draw is followed to the secret where it lies now.
"""

from __future__ import annotations

from collections import Counter

from moviesdsl.engine.machine.events import Event
from moviesdsl.engine.machine.secret_cards import CardPlace, SecretCards, secret_cards
from moviesdsl.engine.machine.state import Card, Table


def draws_seen(events: list[Event], table: Table, viewer: int) -> set[int]:
    """Finds the places among the events of the draws that a seat has seen. `viewer` is its bit."""
    hidden = {n: it.cards_before for n, it in enumerate(events) if it.cards_before is not None}
    if not hidden:
        return set()
    now = secret_cards(table)
    snapshots = [*hidden.values(), now]
    lying: dict[int, CardPlace | None] = {}
    for (number, before), after in zip(hidden.items(), snapshots[1:], strict=True):
        if _is_a_draw(events[number]):
            lying[number] = None
        _follow(lying, events, before, after)

    def places_of(number: int) -> list[CardPlace]:
        event, stays = events[number], not _is_a_draw(events[number])
        if place := lying.get(number):
            return [place]
        if stays and any(
            _is_a_draw(later) for later in events[number:] if later.kind == event.kind
        ):
            return []
        # It was only looked at, or else it may have taken the place of a copy.
        return [
            place
            for place, held in now.items()
            if place.slot.is_top == stays and not place.slot.kind.item and event.value in held.cards
        ]

    found = {number: places_of(number) for number in hidden}
    return {
        n for n, places in found.items() if places and all(now[p].seen_by & viewer for p in places)
    }


def _is_a_draw(event: Event) -> bool:
    return event.site is not None and not (event.site.stays and event.is_hidden)


def _follow(
    lying: dict[int, CardPlace | None], events: list[Event], before: SecretCards, after: SecretCards
) -> None:
    """Updates `lying`. Whatever arrives in a secret is the latest such card that is in none."""

    def move(cards: Counter[Card], source: CardPlace | None, target: CardPlace | None) -> None:
        for number in reversed(lying):
            if lying[number] == source and cards[card := events[number].value] > 0:
                cards[card] -= 1
                lying[number] = target

    changed = [p for p in after if not p.slot.is_top and before[p].cards != after[p].cards]
    for place in changed:
        move(Counter(before[place].cards) - Counter(after[place].cards), place, None)
    for place in changed:
        move(Counter(after[place].cards) - Counter(before[place].cards), None, place)
