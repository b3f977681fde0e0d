"""Comprehensions, each together with what is made of it: a list, a sum, the best, and so on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from moviesdsl.common import limits
from moviesdsl.engine.core.form import TRUE, Const, Local, Value, apply, blank
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT
from moviesdsl.engine.lower import lists, numbers
from moviesdsl.engine.lower.equality import is_same
from moviesdsl.engine.lower.frame import Frame
from moviesdsl.engine.lower.numbers import Ratio
from moviesdsl.language.checker import typed as t

_STOP_EARLY = ("any", "all", "first")


def needs_own_function(loop: t.Loop) -> bool:
    """Whether it must leave several loops at once, which only a return can do."""
    return loop.verb in _STOP_EARLY and len(loop.clauses) > 1


def lower_loop(frame: Frame, loop: t.Loop) -> Ratio:
    b, outer = frame.b, frame.b.span
    b.span = loop.span
    found = _VERBS[loop.verb](_Loop(frame, loop))
    if len(loop.clauses) > 1 and loop.verb in ("list", "map", "ties", "sorted"):
        b.fail_if(found.top.length > limits.LIST_ITEMS, lists.TOO_LONG)
    b.span = outer
    return found


class _Loop:
    def __init__(self, frame: Frame, loop: t.Loop) -> None:
        self.frame, self.loop, self.b = frame, loop, frame.b
        self.type = frame.whole.library.type_of(loop.kind)
        self._outermost = self._items(loop.clauses[0])

    def _items(self, clause: t.Clause) -> Value:
        return self.frame.items_for(clause.variable, clause.among, self.loop)

    @contextmanager
    def _passes(self) -> Iterator[None]:
        with ExitStack() as blocks:
            for place, clause in enumerate(self.loop.clauses):
                items = self._items(clause) if place else self._outermost
                blocks.enter_context(self.b.each(items, self.frame.declare(clause.variable)))
                if clause.condition:
                    blocks.enter_context(self.b.when(self.frame.value(clause.condition)))
            yield

    def _leave(self, found: Local) -> None:
        if needs_own_function(self.loop):
            self.b.give(found)
        else:
            self.b.leave_if(TRUE)

    def listed(self) -> Ratio:
        found = self.b.new_list(self.type.items, self._outermost.length)
        with self._passes():
            self.b.push(found, self.frame.value(self.loop.item))
        return Ratio(found)

    def mapped(self) -> Ratio:
        assert self.loop.key
        found = lists.new_map(self.b, self.type)
        with self._passes():
            key = self.b.keep(self.frame.value(self.loop.key))
            self.b.do(Op.PUT_ENTRY, found, key, self.frame.value(self.loop.item))
        return Ratio(found)

    def counted(self) -> Ratio:
        found = self.b.let(0, "count")
        with self._passes():
            self.b.assign(found, found + 1)
        return Ratio(found)

    def summed(self) -> Ratio:
        b, total = self.b, self.b.let(0, "sum")
        over = b.let(1, "over") if self.loop.kind.exact else None
        with self._passes():
            item = self.frame.exact(self.loop.item)
            if item.known_over or over is None:
                b.assign(total, apply(Op.NARROW, total + item.top))
                return Ratio(total, item.over)
            more = numbers.reduced(b, numbers.add(b, Ratio(total, over), item))
            b.assign(total, more.top)
            b.assign(over, more.over)
        return Ratio(total, over)

    def tested(self) -> Ratio:
        is_any = self.loop.verb == "any"
        found = self.b.let(not is_any, "found")
        with self._passes():
            holds = self.frame.value(self.loop.item)
            with self.b.when(holds if is_any else ~holds):
                self.b.assign(found, is_any)
                self._leave(found)
        return Ratio(found)

    def first(self) -> Ratio:
        found = self.b.let(blank(self.type), "found")
        with self._passes():
            self.b.assign(found, self.frame.value(self.loop.item))
            self._leave(found)
        return Ratio(found)

    def _item_and_key(self) -> tuple[Ratio, Ratio]:
        item = numbers.kept(self.b, self.frame.exact(self.loop.item))
        key = numbers.kept(self.b, self.frame.exact(self.loop.key)) if self.loop.key else item
        return item, key

    def ranked(self) -> Ratio:
        b, verb, ranked_by = self.b, self.loop.verb, self.loop.key or self.loop.item
        top = b.let(blank(self.frame.whole.library.type_of(ranked_by.kind)), "top")
        found = top if verb in ("min", "max") else b.let(blank(self.type), "found")
        has_any = b.let(False, "has_any")
        over = b.let(1, "over") if ranked_by.kind.exact else None
        with self._passes():
            item, key = self._item_and_key()
            best = Ratio(top, key.over if key.known_over or over is None else over)
            lower, higher = (key, best) if verb in ("min", "worst") else (best, key)
            is_better = b.branch(~has_any | lists.ranks_below(b, lower, higher))
            with b.into(is_better.body):
                b.assign(has_any, True)
                b.assign(top, key.top)
                if over:
                    b.assign(over, key.over)
                if found is not top:
                    only = apply(Op.LIST, item.top, type=self.type) if verb == "ties" else item.top
                    b.assign(found, only)
            if verb == "ties":
                with b.into(is_better.otherwise):
                    is_tied = numbers.is_equal(b, key, best) if over else is_same(key.top, top)
                    with b.when(is_tied):
                        b.push(found, item.top)
        return best if found is top else Ratio(found)

    def sorted(self) -> Ratio:
        b, ranked_by, room = self.b, self.loop.key or self.loop.item, self._outermost.length
        found = b.new_list(self.type.items, room)
        tops = b.new_list(self.frame.whole.library.type_of(ranked_by.kind), room, "keys")
        overs = b.new_list(INT, room, "overs") if ranked_by.kind.exact else None
        with self._passes():
            item, key = self._item_and_key()
            b.push(found, item.top)
            b.push(tops, key.top)
            if overs:
                b.push(overs, key.over)
        is_whole = isinstance(key.over, Const)
        return Ratio(lists.in_order(b, found, tops, None if is_whole else overs))


_VERBS: dict[str, Callable[[_Loop], Ratio]] = {
    "list": _Loop.listed,
    "map": _Loop.mapped,
    "count": _Loop.counted,
    "sum": _Loop.summed,
    "first": _Loop.first,
    "sorted": _Loop.sorted,
    **dict.fromkeys(("any", "all"), _Loop.tested),
    **dict.fromkeys(("min", "max", "best", "worst", "ties"), _Loop.ranked),
}
