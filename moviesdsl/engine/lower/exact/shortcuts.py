"""Lowers some things in another way, so that positions which only seem to differ are the same.

No game is really played with these, so they need not give the same narration, or use the same luck.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from moviesdsl.engine.core import graph
from moviesdsl.engine.core.form import Const, Local, Value, apply, as_value, blank, get
from moviesdsl.engine.core.graph import DealtLate, Goal, Trouble
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, Field, Sort, Type, list_of
from moviesdsl.engine.lower import chance, lists, piles
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.frame import Frame
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.numbers import Ratio
from moviesdsl.engine.lower.secret_analysis import is_chance
from moviesdsl.engine.lower.statements import Statements
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.strategies import strategy_numbers
from moviesdsl.engine.lower.uses import Change, Uses, does_anything, is_op
from moviesdsl.language.checker import typed as t


class Shortcuts:
    def __init__(self, library: Library, goal: Goal) -> None:
        ruleset, names = library.ruleset, [*strategy_numbers(library.ruleset)]
        playing = {*ruleset.seating.strategies, *(names[it] for it in goal.strategies)} - {"random"}
        uses = Uses(ruleset, playing and {*playing, "bot"}, goal.is_for_odds)
        self._library, self.uses, self._in_hand = library, uses, set[t.Part]()
        self.tallies = uses.tallies if goal.has_rewards else {}
        self.skips_shuffles, fields = uses.skips_shuffles, library.fields
        self.dealt = [
            DealtLate(
                [fields[it] for it in secrets],
                self._own(deck, "pool"),
                self._own(deck, "known"),
                self._own(deck, "done", INT),
                fields[deck],
            )
            for deck, secrets in uses.dealt_once.items()
            if goal.is_for_odds
            or (goal.deals_when_shown and all(it.owner != "player" for it in secrets))
        ]
        # A pile in order has its shuffle put off: each draw from it is then by chance.
        self.shuffled = {
            it.name: self._own(it, "shuffled", BOOL)
            for it in library.ruleset.state
            if it.top and self.skips_shuffles
        }
        self._written = {
            it: self._own(it, "written", list_of(INT))
            for it in self.tallies
            if uses.is_written_over(it)
        }
        self.kept = [
            *(field for it in self.dealt for field in (it.pool, it.known, it.done)),
            *self.shuffled.values(),
            *self._written.values(),
        ]

    def _own(self, field: t.Field, name: str, type: Type | None = None) -> Field:
        declared = self._library.fields[field]
        return Field(f"{name}_{declared.attribute}", type or declared.type)

    # ---- Expressions

    def for_expression(self, frame: Frame, value: t.Expression) -> Callable[[], Ratio] | None:
        if frame.is_strategy:
            return None
        match value:
            case t.Op(name="draw", arguments=[t.Read(field=deck)]):
                for dealt in (it for it in self.dealt if it.deck is self._library.fields[deck]):
                    return partial(_deal_only_if_known, frame.b, dealt)
                if deck.name in self.shuffled and value not in self._in_hand:
                    return partial(self._draw, frame, value, deck)
            case t.Op(name="refill", arguments=[t.Read(field=deck)]) if deck.name in self.shuffled:
                return partial(self._refill, frame.b, deck)
            case t.Op(name="append", arguments=[start, t.Loop() as loop]) if self._is_a_throw(loop):
                if self.uses.is_unordered(value) and start.kind == value.kind == loop.kind:
                    return partial(self._throw, frame, loop, start)
            case t.Loop() if self._is_a_throw(value):
                return partial(self._throw, frame, value, None)
        return None

    def _draw(self, frame: Frame, draw: t.Expression, pile: t.Field) -> Ratio:
        """A draw by chance leaves the rest in an order that no one could know."""
        b, field = frame.b, self._library.fields[pile]
        self._in_hand.add(draw)
        card = b.keep(frame.value(draw))
        self._in_hand.remove(draw)
        with b.when(get(self.shuffled[pile.name])):
            piles.store(b, field, [], tidied(b, get(field)))
        return Ratio(card)

    def _refill(self, b: Builder, deck: t.Field) -> Ratio:
        b.set(self.shuffled[deck.name], True)
        return Ratio(Const(self._library.fields[deck].cards, self._library.fields[deck].type))

    def _is_a_throw(self, loop: t.Loop) -> bool:
        """Whether it does one thing by chance several times, and their order is forgotten."""
        clause, item = loop.clauses[0], self._library.type_of(loop.item.kind)
        is_forgotten = loop.verb == "list" and self.uses.is_unordered(loop)
        is_told_apart = any(
            getattr(it, "variable", 0) is clause.variable for it in t.walk(loop.item)
        )
        return (
            (is_forgotten or self.uses.sorts_fully(loop))
            and (len(loop.clauses) == 1 and not clause.condition and not is_told_apart)
            and (codec.is_one_number(item) and does_anything(loop.item))
        )

    def _throw(self, frame: Frame, loop: t.Loop, start: t.Expression | None) -> Ratio:
        b, clause = frame.b, loop.clauses[0]
        found = b.let(blank(b.library.type_of(loop.kind)), "thrown")
        if start:
            b.assign(found, tidied(b, frame.value(start)))
        left = b.let(frame.items_for(clause.variable, clause.among, loop).length, "left")
        with b.repeat(left > 0):
            b.assign(left, left - 1)
            b.assign(found, _with_one_more(b, found, b.keep(frame.value(loop.item))))
        return Ratio(found)

    # ---- Statements

    def for_statement(self, frame: Frame, statement: t.Statement) -> Callable[[], None] | None:
        if statement in self._in_hand or frame.is_strategy:
            return None
        assert isinstance(frame, Statements)
        match statement:
            case t.Assign(target=t.Read(field=field)) if field in self.tallies:
                return partial(self._add_to_tally, frame, statement, field)
            case t.Assign():
                return partial(self._assign, frame, statement)
            case t.Do(
                action=t.Op(name="shuffle into", arguments=[t.Read() as cards, t.Read() as pile])
            ):
                if pile.field.name in self.shuffled:
                    return partial(self._shuffle_into, frame, cards, pile.field)
                return partial(self._then_tidy, frame, statement, pile)
            case t.Do(action=t.Op(name="put on" | "put under", arguments=[_, t.Read() as pile, _])):
                return partial(self._then_tidy, frame, statement, pile)
        return None

    def _assign(self, frame: Statements, assign: t.Assign) -> None:
        target = assign.target
        if isinstance(target, t.Read) and _is_stale_meanwhile(target, assign.value):
            field = self._library.fields[target.field]
            frame.b.set(field, *frame.holder(target), blank(field.type))
        self._then_tidy(frame, assign, target)

    def _then_tidy(
        self, frame: Statements, statement: t.Statement, place: t.Local | t.Read
    ) -> None:
        b = frame.b
        self._in_hand.add(statement)
        frame.block([statement])
        self._in_hand.remove(statement)
        kept = place.variable if isinstance(place, t.Local) else place.field
        if not (self.uses.is_unordered(kept) and can_be_tidied(b.library.type_of(kept.kind))):
            return
        if isinstance(kept, t.Variable):
            b.assign(frame.declare(kept), tidied(b, frame.declare(kept)))
        elif kept.span and not does_anything(place):
            field, holder = b.library.fields[kept], frame.holder(place)
            b.set(field, *holder, tidied(b, get(field, *holder)))

    def _shuffle_into(self, frame: Statements, cards: t.Read, pile: t.Field) -> None:
        b, fields = frame.b, self._library.fields
        moved = piles.take_all(b, fields[cards.field], frame.holder(cards))
        piles.store(b, fields[pile], [], tidied(b, lists.append(b, get(fields[pile]), moved)))
        b.set(self.shuffled[pile.name], True)

    def _add_to_tally(self, frame: Statements, assign: t.Assign, tally: t.Field) -> None:
        """Leaves it as it started, and gives the difference as a reward."""
        b, change = frame.b, Change.of(assign)
        assert change
        amount = b.keep(frame.value(change.amount))
        key = b.keep(frame.value(change.key)) if change.key else None
        old = get(b.library.fields[tally], *frame.holder(assign.target))
        old = b.let(lists.entry(b, old, key) if key else old, "old")
        gain = amount * change.sign if change.sign else amount - old
        b.set(graph.REWARD, get(graph.REWARD) + gain * self.tallies[tally])
        if written := self._written.get(tally):
            mark = b.let(codec.identity_of(b, key, as_value(0)) if key else 0, "mark")
            is_new = b.let(~apply(Op.HAS_ITEM, get(written), mark), "is_new")
            with b.when(is_new):
                b.set(written, _with_one_more(b, get(written), mark))
            with b.when(~is_new & as_value(not change.sign)):
                b.set(graph.TROUBLE, Trouble.NOT_A_TALLY.value)


def _deal_only_if_known(b: Builder, dealt: DealtLate) -> Ratio:
    """The deck loses a card in any case, since its size can be seen."""
    cards, known = b.let(get(dealt.deck), "cards"), b.let(get(dealt.known), "known")
    b.fail_if(cards.length.same(0), chance.nothing_to_draw(dealt.deck))
    b.set(dealt.deck, apply(Op.SLICE, cards, 1, cards.length))
    b.set(dealt.done, get(dealt.done) + 1)
    card = b.let(blank(cards.type.items), "card")
    with b.when(known.length > 0):
        b.assign(card, known.item(0))
        b.set(dealt.known, apply(Op.SLICE, known, 1, known.length))
    return Ratio(card)


def _is_stale_meanwhile(target: t.Read, value: t.Expression) -> bool:
    """Whether chance comes while it is worked out, and nothing can read what it is to replace."""
    field, parts = target.field, [*t.walk(value)]
    if not (field.span and field.owner != "record" and any(map(is_chance, parts))):
        return False
    if any(isinstance(it, t.Ask) or (isinstance(it, t.Call) and it.may_act) for it in parts):
        return False
    parts += t.walk(*(part for callee in t.reached([value]) for part in callee.parts))
    is_read = any(getattr(it, "field", None) is field or is_op(it, "text") for it in parts)
    return not is_read


def can_be_tidied(type: Type) -> bool:
    return type.sort is Sort.LIST and codec.is_one_number(type.items)


@helper(0)
def tidied(b: Builder, items: Value) -> Value:
    """Sorts a list by what its items are. It is short, and most often sorted but for its last."""
    items = lists.copy_of(b, items)
    with b.counting(items.length, 1) as place:
        _sink(b, items, place)
    return items


@helper(0)
def _with_one_more(b: Builder, items: Value, item: Value) -> Value:
    longer = b.let(codec.joined(items, apply(Op.LIST, item, type=items.type)), "longer")
    _sink(b, longer, items.length)
    return longer


def _sink(b: Builder, items: Local, start: Value) -> None:
    place, item = b.let(start, "place"), b.let(items.item(start), "item")
    number = b.let(codec.as_number(b, item), "number")
    with b.repeat(place > 0):
        before = b.let(items.item(place - 1), "before")
        b.leave_if(codec.as_number(b, before) <= number)
        b.do(Op.PUT_ITEM, items, place, before)
        b.assign(place, place - 1)
    b.do(Op.PUT_ITEM, items, place, item)
