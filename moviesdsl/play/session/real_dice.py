"""With `--dice ask`, the players say what they threw and what they turned up.

A card that is dealt face down cannot be named yet, so a stand-in is dealt. When it is turned up,
the log's deal is corrected and played again. No one had seen it, so that is an ordinary log.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from moviesdsl.common.kinds import FACE
from moviesdsl.engine.answers.parse_answer import outcome_names
from moviesdsl.engine.machine.format_value import show
from moviesdsl.engine.machine.game import Chance
from moviesdsl.engine.machine.state import Card, Holder, Slot, Space, Table
from moviesdsl.play.logs.log import Entry


class StandIn(NamedTuple):
    place: int  # of its entry in the log
    deck: str
    card: Card


class Throw(NamedTuple):
    """A real die or card that someone must read out."""

    chance: Chance
    prompt: str

    @property
    def options(self) -> list[str]:
        return outcome_names(self.chance)

    @property
    def is_secret(self) -> bool:
        return self.chance.face_down == "player" or self.chance.is_veiled


def is_stand_in(chance: Chance) -> bool:
    is_face_down = chance.face_down in ("table", "space") and not chance.is_settled
    return is_face_down and chance.kind != FACE


def is_real(chance: Chance) -> bool:
    """A `random` pick has no die or deck on the table, so the program still makes it."""
    return chance.name != "random" and not (is_stand_in(chance) or chance.is_settled)


def throwing(chance: Chance) -> Throw:
    words = chance.table.program.wording
    name = words.name(chance.name)
    if chance.kind == FACE:
        return Throw(chance, words("Throw the {die}. What does it show?", die=name))
    if chance.stays:
        return Throw(chance, words("Look at the top of the {deck}. Which is it?", deck=name))
    return Throw(chance, words("Draw from the {deck}. Which is it?", deck=name))


def naming(chance: Chance, holder: Holder, slot: Slot) -> Throw:
    words = chance.table.program.wording
    card = words.identifier(slot.name)
    if isinstance(holder, Space):
        where = holder.name
        return Throw(
            chance, words("Turn up the {card} on {space}. Which is it?", card=card, space=where)
        )
    return Throw(chance, words("Turn up the {card}. Which is it?", card=card))


def _face_down(table: Table) -> list[tuple[Holder, Slot, Any]]:
    holders: list[Holder] = [table, *table.board]
    return [
        (holder, slot, getattr(holder, slot.attribute))
        for holder in holders
        for slot in holder.slots
        if slot.is_secret
        and not slot.is_top
        and isinstance(getattr(holder, slot.attribute, None), Card)
    ]


def turning_up(table: Table, holder: Holder, slot: Slot, stand_ins: list[StandIn]) -> Chance | None:
    """The cards that this one could really be; None if it is not a stand-in."""
    card = getattr(holder, slot.attribute)
    deck = next((each.deck for each in stand_ins if each.card is card), None)
    if deck is None or getattr(holder, slot.seen_by):
        return None
    unseen = [
        c for h, s, c in _face_down(table) if not getattr(h, s.seen_by) and type(c) is type(card)
    ]
    undealt: list[Any] = next(
        (getattr(table, s.attribute) for s in table.slots if s.name == deck), []
    )
    options = sorted(
        dict.fromkeys(unseen + undealt), key=lambda option: show(table, option, slot.kind)
    )
    return Chance(table, deck, options, slot.kind, "", options.index(card))


def missing_from(chance: Chance, stand_ins: list[StandIn]) -> list[Card]:
    """A real draw can bring up a card that is only standing in for another."""
    dealt = [each.card for each in stand_ins if each.deck == chance.name]
    lying = [c for h, slot, c in _face_down(chance.table) if not getattr(h, slot.seen_by)]
    return [card for card in lying if card in dealt and card not in chance.options]


def without_stand_in(
    entries: list[Entry], chance: Chance, card: Card, stand_ins: list[StandIn]
) -> list[Entry] | None:
    """The log as if a card that is still in the deck had stood in. None if none could have."""
    lying = _face_down(chance.table)
    holder = next(h for h, slot, c in lying if c is card and not getattr(h, slot.seen_by))
    named = {entry.get("outcome") for entry in entries}
    spare = [it for it in chance.options if not any(it is c for _, _, c in lying)]
    spare = [it for it in spare if _as_logged(chance, it) not in named]
    dealt = chance._replace(options=[card], fated=0)
    return corrected(entries, dealt, spare[0], holder, stand_ins) if spare else None


def _as_logged(chance: Chance, card: Card) -> str:
    return chance.table.program.wording.original(show(chance.table, card, chance.kind))


def corrected(
    entries: list[Entry], chance: Chance, real: Card, holder: Holder, stand_ins: list[StandIn]
) -> list[Entry]:
    """The log as if `real` had been dealt here, and the stand-in where `real` was."""
    stand_in, lying = chance.options[chance.fated], _face_down(chance.table)

    def dealt_at(card: Card, where: Holder) -> int:
        # Copies of a card were dealt in the order in which they lie.
        copies = [each.place for each in stand_ins if each.card is card]
        return copies[min([h for h, _, c in lying if c is card].index(where), len(copies) - 1)]

    swaps = {dealt_at(stand_in, holder): real}
    if other := next(
        (h for h, slot, c in lying if c is real and not getattr(h, slot.seen_by)), None
    ):
        swaps[dealt_at(real, other)] = stand_in
    return [
        {**entry, "outcome": _as_logged(chance, swaps[place])} if place in swaps else entry
        for place, entry in enumerate(entries)
    ]
