"""What one seat, or an onlooker, knows of the turn in hand, in the form that playouts take.

Secrets that are not cards are given stand-ins, from games played for the purpose.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from moviesdsl.common.diagnostics import Mistake
from moviesdsl.common.kinds import Kind
from moviesdsl.engine.core.layout import ONLOOKER
from moviesdsl.engine.core.module import PASSED, UNKNOWN
from moviesdsl.engine.core.types import Field, Sort
from moviesdsl.engine.machine.asking import NO_ANSWER, PASS, Asked
from moviesdsl.engine.machine.events import Event
from moviesdsl.engine.machine.game import Game, Host
from moviesdsl.engine.machine.state import Card, Holder, Player, Table
from moviesdsl.players.disclosure import Disclosure
from moviesdsl.players.hidden_draws import draws_seen

_STAND_INS = 4  # each is a game played in Python, before every search
LONGEST_STAND_IN = 40  # turns, for the same reason


@dataclass
class OneOf:
    """In place of an outcome that a seat has only narrowed down."""

    values: list[Any]


def _possible(value: Any) -> list[Any]:
    return value.values if isinstance(value, OneOf) else [value]


class Bots(Host):
    def answer(self, asked: Asked) -> Any:
        return asked.seat_answer("bot")


def holders_of(table: Table, field: Field) -> list[Holder]:
    return [*{None: [table], Sort.PLAYER: table.seats, Sort.SPACE: table.board}[field.holder]]  # type: ignore[misc]


def stand_in_tables(start: Table, seed: int) -> list[Table]:
    tables, names = [], [seat.name for seat in start.guests]
    for number in range(_STAND_INS):
        game = Game(start.program, names, seed + number, Bots())
        try:
            game.run(min(start.turn - 1, LONGEST_STAND_IN))
        except Mistake:
            continue
        tables.append(game.table)
    return tables


class Knowledge:
    """It keeps nothing of `now`, so the game may go on."""

    def __init__(self, start: Table, now: Table, viewer: Player | None) -> None:
        self.start, self._playouts = start, start.program.playouts()
        self._seat: int | None = viewer.seat if viewer else None
        self.bit: int = viewer.bit if viewer else ONLOOKER
        self._seen_cards: list[Card] = []
        self._unseen = {secret: self._look_at(secret, now) for secret in self._playouts.secrets}
        self.needs_stand_ins = any(
            field and any(self._unseen[secret])
            for secret, (_, field) in self._playouts.secrets.items()
        )

    def _look_at(self, secret: Field, table: Table) -> list[bool]:
        """For each holder, whether what it held as the turn began is unseen."""
        assert secret.seen_by
        unseen = []
        pairs = zip(holders_of(self.start, secret), holders_of(table, secret), strict=True)
        for then, now in pairs:
            before, value = getattr(then, secret.attribute), getattr(now, secret.attribute)
            is_seen = getattr(now, secret.seen_by.attribute) & self.bit
            if is_seen:
                items = value if isinstance(value, list) else [value]
                self._seen_cards += [item for item in items if isinstance(item, Card)]
            was_seen = getattr(then, secret.seen_by.attribute) & self.bit
            is_still_there = is_seen and before == value and not secret.is_top
            unseen.append(not (was_seen or is_still_there))
        return unseen

    def as_known(self, events: list[Event], now: Table) -> list[Event]:
        """Puts NO_ANSWER or a `OneOf` in place of each value that the seat cannot be sure of."""
        seen = draws_seen(events, now, self.bit)
        disclosure, known = Disclosure(self.start, events, self._seat or 0), list(events)
        for number, event in reversed(list(enumerate(events))):
            if number in seen or self._knows(event):
                continue
            is_silent = event.value is NO_ANSWER or event.value is PASS
            values = (
                [] if is_silent or event.cards_before is not None else disclosure.possible(number)
            )
            value = OneOf(values) if values[1:] else values[0] if values else NO_ANSWER
            known[number] = event._replace(value=value)
        return known

    def _knows(self, event: Event) -> bool:
        if event.question and (event.seat == self._seat or not event.is_hidden):
            return True
        return any(card is event.value for card in self._seen_cards) and not self.has_copies(event)

    def _noticed(self, known: list[Event]) -> list[Event]:
        """Leaves out unknown events whose mere happening could tell of a secret. The last stays."""
        kept, sites = known[-1:], {event.site for event in known[-1:]}
        for event in reversed(known[:-1]):
            # An unknown outcome is needed only to keep a later one of its sort in its place.
            is_needed = event.noticed_by & self.bit and (event.question or event.site in sites)
            if is_needed or event.value is not NO_ANSWER:
                kept.append(event)
                sites.add(event.site)
        return kept[::-1]

    def has_copies(self, event: Event) -> bool:
        """Whether it is of a card that could be taken for another."""
        if not isinstance(event.value, Card):
            return False
        decks = (deck for deck in self._playouts.known_cards if deck.kind.items == event.kind)
        places = [card.place for deck in decks for card in deck.cards or []]
        return places.count(event.value.place) > 1

    def fields(
        self, known: list[Event], candidates: list[Any], habits: list[bool], stand_ins: list[Table]
    ) -> dict[Field, Any]:
        """Gives the values that playouts start from. Each candidate answers the last event."""
        fields: dict[Field, Any] = {}
        known = self._noticed(known)

        def place(kind: Kind, value: Any) -> int:
            if value is NO_ANSWER or value is PASS:
                return PASSED if value is PASS else UNKNOWN
            values = fields.setdefault(self._playouts.values_of(kind), [])
            values += (possible := _possible(value))
            return len(values) - len(possible)

        for secret, (is_unseen, field) in self._playouts.secrets.items():
            fields[is_unseen] = unseen = self._unseen[secret]
            if field and any(unseen):
                held = [holders_of(other, secret) for other in stand_ins]
                fields[field] = [
                    getattr(each[holder], secret.attribute) if each else secret.type.blank
                    for holder in range(len(unseen))
                    for each in held or [[]]
                ]
        questions, script = self.start.program.questions, self._playouts.script
        fields[script.asked] = [
            self._playouts.site_number(e.site) if e.site else questions.index(e.question)  # type: ignore[arg-type]
            for e in known
        ]
        fields[script.spans] = [len(_possible(event.value)) for event in known]
        fields[script.seats] = [event.seat for event in known]
        fields[script.values] = [place(event.kind, event.value) for event in known]
        for deck, field in self._playouts.known_cards.items():
            # These must be in the deck when the turn begins, for it to go as it has.
            drawn = [e.value for e in known if not e.seat and e.kind == deck.kind.items]
            fields[field] = [card for card in drawn if isinstance(card, Card)]
        fields[script.candidates] = [place(known[-1].kind, answer) for answer in candidates]
        fields[script.habits] = habits
        return fields
