"""Checks the statements that move cards, and warns of a `shuffle` that would copy some."""

from __future__ import annotations

from collections.abc import Iterator

from moviesdsl.common.diagnostics import Label, Mistake, Report, mistake
from moviesdsl.common.kinds import NOTHING, PLAYER, UNKNOWN, list_of
from moviesdsl.language.checker import typed
from moviesdsl.language.checker.builtins import STATE
from moviesdsl.language.checker.coercion import described, fit
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.titles import as_card
from moviesdsl.language.checker.typed import Const, Expression, Local, Op, Read, Variable
from moviesdsl.language.syntax import tree as t


def _pile(scope: Scope, node: t.Node, verb: str) -> Read:
    pile = scope.check(node)
    if UNKNOWN in (pile.kind, pile.kind.item):
        raise Mistake()
    is_list = pile.kind.family == "list" and scope.checker.kinds.first_deck_of(pile.kind.items)
    if not (isinstance(pile, Read) and is_list and pile.field.owner != "record"):
        cure = "Name a deck, or a list of cards that the table, a player or a space has."
        what = f"`{pile.span.text}` is only a copy" if is_list else described(pile)
        raise mistake(pile.span, f"`{verb}` needs a pile of cards, but {what}.", cure)
    return pile


def check_put(scope: Scope, node: t.Put) -> typed.Statement:
    scope.act(node.span, "use `put`")
    pile = _pile(scope, node.pile, "put")
    cards = as_card(scope, scope.check(node.cards), pile.kind.items)
    cards = fit(cards, pile.kind if cards.kind.item else pile.kind.items, f"`{pile.span.text}`")
    if isinstance(cards, Read) and cards.span.text == pile.span.text:
        message = f"These cards are in `{pile.span.text}` already."
        raise mistake(node.span, message, "Name another pile to move them to.")
    if isinstance(cards, Read) and cards.field.owner != "record" and not cards.field.fixed:
        cards.field.holds_cards = True
    elif not cards.kind.item:
        cards = Op(cards.span, list_of(pile.kind.items), "list", [cards])
    is_title = isinstance(node.cards, t.Text)
    whose = Const(node.span, PLAYER, None) if is_title else _whose(scope, cards)
    return typed.Do(node.span, Op(node.span, NOTHING, f"put {node.side}", [cards, pile, whose]))


def _whose(scope: Scope, cards: Expression) -> Expression:
    """The player to take them from first, if several hold a copy."""
    in_sight = scope.in_sight()
    current, waiting, met = STATE["table", "current"], [cards], set[Variable]()
    for origin in waiting:
        for part in typed.walk(origin):
            who = part.arguments[0] if isinstance(part, typed.Ask) else None
            who = part.owner if isinstance(part, Read) and part.kind.item else who
            if isinstance(who, Local) and who.kind == PLAYER and who.variable in in_sight:
                return who
            if isinstance(part, Local) and part.variable.origin and part.variable not in met:
                met.add(part.variable)
                waiting.append(part.variable.origin)
    player = scope.locals.get("player")
    if isinstance(player, Variable) and player.kind == PLAYER:
        return player.read(cards.span)
    return current.read(cards.span)


def check_shuffle_into(scope: Scope, node: t.ShuffleInto) -> typed.Statement:
    scope.act(node.span, "use `shuffle`")
    cards, pile = (_pile(scope, each, "shuffle") for each in (node.cards, node.pile))
    fit(cards, pile.kind, f"`{pile.span.text}`")
    pile.field.is_shuffled_into = True
    return typed.Do(node.span, Op(node.span, NOTHING, "shuffle into", [cards, pile]))


def is_drawn(value: typed.Part | None) -> bool:
    return isinstance(value, Op) and value.name == "draw"


# ---- A `shuffle` that brings back cards which are still held


def warn_of_copies(ruleset: typed.Ruleset, functions: list[typed.Function], report: Report) -> None:
    parts: list[typed.Part] = []
    for function in functions:
        for shuffle, around in _shuffles(function.body):
            parts = parts or list(typed.walk(*(it for each in functions for it in each.body)))
            assert isinstance(shuffle.target, Read)
            deck, is_setting_up = shuffle.target.field, function.name.endswith("setup")
            earlier = [p for p in typed.walk(*function.body) if _is_before(p, shuffle)]
            filled = _filled(ruleset, deck, earlier if is_setting_up else parts)
            called = [part for each in typed.reached([*function.body]) for part in each.parts]
            settled = set(_emptied(typed.walk(*function.body, *called)))
            settled |= {part.field for part in typed.walk(*around) if isinstance(part, Read)}
            if place := next((field for field in filled if field not in settled), None):
                name = f"{place.owner}.{place.name}".removeprefix("table.")
                pile = name if place.owner == "table" else "discards"
                cure = f"Empty it first, or move cards with `shuffle {pile} into {deck.name}`."
                assert place.span
                report.warn(
                    shuffle.span,
                    f"This puts every card back, so any still in `{name}` would be doubled.",
                    cure,
                    Label(place.span, "Cards are kept here."),
                )


def _is_before(part: typed.Part, statement: typed.Statement) -> bool:
    return isinstance(part, typed.Statement) and part.span.start < statement.span.start


def _shuffles(body: list[typed.Statement]) -> Iterator[tuple[typed.Assign, list[Expression]]]:
    """Finds each `shuffle` of a whole deck, with the conditions that it is under."""
    for statement, around in typed.nested(body):
        match statement:
            case typed.Assign(value=Op(name="refill")):
                choices = (each for each in around if isinstance(each, typed.If))
                yield statement, [branch.condition for each in choices for branch in each.branches]


def _filled(
    ruleset: typed.Ruleset, deck: typed.Field, parts: list[typed.Part]
) -> list[typed.Field]:
    """Where its cards are kept. The table's one card is usually just the last that was drawn."""
    found = [f for f in ruleset.state if f.start and any(map(is_drawn, typed.walk(f.start)))]
    for part in parts:
        match part:
            case typed.Assign(target=Read(field=field), value=value) if field.kind.item:
                if isinstance(value, Op) and value.name in ("append", "list"):
                    found.append(field)
                if any(map(is_drawn, typed.walk(value))):
                    found.append(field)
            case typed.Assign(target=Read(field=field)) if is_drawn(part.value):
                found.append(field)
            case typed.Do(action=Op(name="put on" | "put under", arguments=[_, Read() as pile, _])):
                found.append(pile.field)
    return [
        field
        for field in found
        if field is not deck and field.owner != "record"
        if field.kind == deck.kind or (field.kind == deck.kind.items and field.owner != "table")
    ]


def _emptied(parts: Iterator[typed.Part]) -> Iterator[typed.Field]:
    for part in parts:
        match part:
            case typed.Assign(target=Read(field=field), value=value):
                read = [it.field for it in typed.walk(value) if isinstance(it, Read)]
                if field not in read or (isinstance(value, Op) and value.name == "refill"):
                    yield field
            case typed.Do(action=Op(name="shuffle into" | "put on" | "put under") as move):
                if isinstance(source := move.arguments[0], Read):
                    yield source.field
