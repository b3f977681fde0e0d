"""Where a card is wanted, its title in quotes will do."""

from __future__ import annotations

from moviesdsl.common.diagnostics import Span, did_you_mean, mistake, quoted
from moviesdsl.common.kinds import NUMBER, TEXT, YES_NO, Kind, list_of
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.typed import Clause, Const, Expression, Loop, Op, Variable


def cards_titled(scope: Scope, title: str, span: Span, kind: Kind | None) -> list[Expression]:
    """Each different card with this title. Empty if `kind` is not that of cards with titles."""
    symbols = scope.checker.kinds.decks_of(kind) if kind else []
    found: dict[str, Expression] = {}
    titles: list[str] = []
    for deck in map(scope.checker.pieces.field, symbols):
        cards = Op(span, deck.kind, "all_cards", [deck.read(span)])
        for place, card in enumerate(deck.cards or [], 1):
            row = tuple(cell.value for cell in card.values.values() if isinstance(cell, Const))
            titles += [first for first in row[:1] if isinstance(first, str)]
            if row[:1] == (title,):
                at = Const(span, NUMBER, place)
                found.setdefault(repr(row), Op(span, card.kind, "item", [cards, at]))
    if titles and not found:
        cure = did_you_mean(title, titles, f"Its cards are {quoted(dict.fromkeys(titles))}.")
        raise mistake(span, f"`{symbols[0].name}` has no card with this title.", cure)
    return list(found.values())


def _cards_for(scope: Scope, value: Expression, kind: Kind | None) -> list[Expression]:
    is_title = isinstance(value, Const) and value.kind == TEXT
    title = value.value if isinstance(value, Const) and is_title else None
    return cards_titled(scope, title, value.span, kind) if isinstance(title, str) else []


def as_card(scope: Scope, value: Expression, kind: Kind | None) -> Expression:
    """Turns a title into its card, if it was checked before a card was known to be wanted."""
    return next(iter(_cards_for(scope, value, kind)), value)


def title_among(
    scope: Scope, value: Expression, items: Expression, span: Span
) -> Expression | None:
    """Checks `"King" in hand`, which any King makes true; None if this is no such test."""
    cards = _cards_for(scope, value, items.kind.item)
    if len(cards) < 2:
        return Op(span, YES_NO, "in", [cards[0], items]) if cards else None
    each = Variable("card", items.kind.items)
    wanted = Op(value.span, list_of(each.kind), "list", cards)
    is_wanted = Op(span, YES_NO, "in", [each.read(span), wanted])
    return Loop(span, YES_NO, "any", [Clause(each, items, None)], is_wanted)


def warn_if_title_is_shared(scope: Scope, title: str, span: Span, card: Expression) -> None:
    """Warns if a title that is compared with `card` is that of several different cards."""
    if len(cards_titled(scope, title, span, card.kind)) > 1:
        column = next(iter(scope.layer.visible(f"field of {card.kind.identity}")), "title")
        scope.checker.report.warn(
            span,
            "Several different cards have this title, and it stands for only the first of them.",
            f"To match any of them, compare `{card.span.text}.{column}`.",
        )
