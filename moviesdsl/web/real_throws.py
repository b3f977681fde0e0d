"""What a page is sent when a real die or card has to be read out."""

from __future__ import annotations

from collections.abc import Iterator

from moviesdsl.common.kinds import FACE
from moviesdsl.engine.answers.views import drawn_for, is_seen, with_symbols
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.game import Chance
from moviesdsl.engine.machine.state import Card, Table
from moviesdsl.play.session.real_dice import Throw
from moviesdsl.web.hosted_game import HostedGame
from moviesdsl.web.requests import Json


def throw_for(sitting: HostedGame, throw: Throw, may_enter: bool) -> Json:
    chance, session, options = throw.chance, sitting.session, throw.options
    table, notes = chance.table, dict[str, str]()
    if chance.kind != FACE:  # which cards are left would tell which ones the others hold
        drawn = (it["outcome"] for it in session.entries() if it.get("chance") == chance.name)
        cards = [*_cards_like(table, chance)]
        face_up = {show(table, card, chance.kind) for card, is_open in cards if is_open}
        hidden = {show(table, card, chance.kind) for card, is_open in cards if not is_open}
        gone = face_up - hidden - {*options}
        options = sorted({*options, *map(session.words.label, drawn)} - gone)
        notes = {show(table, it, chance.kind): _note(table, it, chance) for it, _ in cards}
    return {
        "ticket": sitting.ticket(""),
        "prompt": throw.prompt,
        "thrower": throw.thrower,
        "isDie": chance.kind == FACE,
        "options": [
            {"key": key, "text": with_symbols(table, key, chance.kind), "note": notes.get(key, "")}
            for key in (options if may_enter else [])
        ],
    }


def _cards_like(table: Table, chance: Chance) -> Iterator[tuple[Card, bool]]:
    """Yields each card of that kind, wherever it lies, with whether all can see it."""
    for holder in table.holders:
        for slot in (it for it in holder.slots if chance.kind in (it.kind, it.kind.item)):
            value = getattr(holder, slot.attribute)
            for card in value if isinstance(value, list) else [value]:
                if isinstance(card, Card):
                    yield card, is_seen(holder, slot, None)


def _note(table: Table, card: Card, chance: Chance) -> str:
    """Gives the numbers that are printed on it, and are not in its name."""
    name = show(table, card, chance.kind)
    numbers = (it for it in card.slots if it.kind.is_number)
    texts = (drawn_for(table, None, getattr(card, it.attribute), it.kind) for it in numbers)
    return ", ".join(text for text in texts if text not in name)
