"""Each shape of blank: what it allows, in order, by chance, or as given."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Span
from moviesdsl.common.kinds import NUMBER, list_of
from moviesdsl.engine.core.form import TRUE, Local, Problem, Value, apply, select
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import INT, TEXT, Type
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, helper
from moviesdsl.engine.lower.chance import by_bot_luck
from moviesdsl.engine.lower.numbers import greater, lesser
from moviesdsl.engine.lower.text import join
from moviesdsl.language.checker import typed as t

_HALF = 2**52  # as luck
Refuse = Callable[[Value], None]  # writes a way out, which is taken if the condition holds


class Allowed(ABC):
    """What one blank allows at one moment."""

    def __init__(self, b: Builder, type: Type, limits: list[Value]) -> None:
        self.b, self.type, self.limits = b, type, limits

    @staticmethod
    def written(blank: t.Blank, span: Span) -> list[t.Expression]:
        """The expressions that its `limits` are the values of."""
        return [blank.limits["among"]]

    @staticmethod
    def tidied(b: Builder, limit: Value, place: int, span: Span) -> Value:
        return limit

    def has_any(self) -> Value:
        return self.limits[0].length > 0

    def each(self) -> AbstractContextManager[Value]:
        """Every value, in a fixed order."""
        return self.b.each(self.limits[0], Local("item", self.type))

    @abstractmethod
    def by_chance(self, is_sparing: Value, refuse: Refuse) -> Value:
        """Picks a value. Sparing favours few and small, for when nearly all are ruled out."""

    @abstractmethod
    def conformed(self, value: Value, refuse: Refuse) -> Value:
        """Gives the value as a log would give it back, so that a replay goes the same way."""


class Filled(Allowed):
    @staticmethod
    def written(blank: t.Blank, span: Span) -> list[t.Expression]:
        return [blank.limits["value"]]

    @contextmanager
    def each(self) -> Iterator[Value]:
        yield self.limits[0]

    def by_chance(self, is_sparing: Value, refuse: Refuse) -> Value:
        return self.limits[0]

    def conformed(self, value: Value, refuse: Refuse) -> Value:
        return self.limits[0]


@helper(0)
def _one_if_all_none(b: Builder, records: Value) -> Value:
    with b.each(records) as record:
        b.give_if(~record.same(None), records)
    return apply(Op.SLICE, records, 0, lesser(b, records.length, 1))


class One(Allowed):
    @staticmethod
    def tidied(b: Builder, limit: Value, place: int, span: Span) -> Value:
        """Drops repeated options, but not records that are alike, since either may change."""
        if not limit.type.items.is_compound:
            options = b.let(limit, "options")
            with b.when(~apply(Op.IS_DISTINCT, options)):
                b.assign(options, lists.each_once(b, options))
            return options
        return _one_if_all_none(b, limit) if limit.type.items.record else limit

    def by_chance(self, is_sparing: Value, refuse: Refuse) -> Value:
        refuse(~self.has_any())
        return self.limits[0].item(by_bot_luck(self.b, self.limits[0].length))

    def conformed(self, value: Value, refuse: Refuse) -> Value:
        place = lists.best_place_of(self.b, value, self.limits[0])
        refuse(place.same(0))
        return self.limits[0].item(place - 1)


class YesOrNo(One):
    @staticmethod
    def written(blank: t.Blank, span: Span) -> list[t.Expression]:
        return [t.Const(span, list_of(blank.kind), [True, False])]

    @staticmethod
    def tidied(b: Builder, limit: Value, place: int, span: Span) -> Value:
        return limit

    def conformed(self, value: Value, refuse: Refuse) -> Value:
        return value


class Several(Allowed):
    def has_any(self) -> Value:
        return TRUE

    @contextmanager
    def each(self) -> Iterator[Value]:
        b, (among,) = self.b, self.limits
        with b.counting(among.length + 1) as size:
            picks = b.new_list(INT, size, "picks")
            with b.counting(size) as place:
                b.push(picks, place)
            with b.repeat():
                chosen = b.new_list(self.type.items, size, "chosen")
                with b.each(picks) as pick:
                    b.push(chosen, among.item(pick))
                yield chosen
                last = b.let(size - 1, "last")  # that can still move up
                with b.repeat((last >= 0) & picks.item(last).same(among.length - size + last)):
                    b.assign(last, last - 1)
                b.leave_if(last < 0)
                shift = b.let(picks.item(last) + 1 - last, "shift")
                with b.counting(size, last) as place:
                    b.do(Op.PUT_ITEM, picks, place, place + shift)

    def by_chance(self, is_sparing: Value, refuse: Refuse) -> Value:
        b, (among,) = self.b, self.limits
        share, chosen = b.let(_HALF, "share"), b.new_list(self.type.items, among.length, "chosen")
        with b.when(is_sparing):
            b.assign(share, apply(Op.BOT_LUCK))
        with b.each(among) as option, b.when(b.let(apply(Op.BOT_LUCK)) < share):
            b.push(chosen, option)
        return chosen

    def conformed(self, value: Value, refuse: Refuse) -> Value:
        b, value = self.b, self.b.keep(value)
        left, chosen = lists.copy_of(b, self.limits[0]), b.new_list(self.type.items, value.length)
        with b.each(value) as item:
            place = lists.best_place_of(b, item, left)
            refuse(place.same(0))
            b.push(chosen, left.item(place - 1))
            b.do(Op.DELETE_ITEM, left, place - 1)
        return chosen


class Words(Allowed):
    @staticmethod
    def written(blank: t.Blank, span: Span) -> list[t.Expression]:
        return [blank.limits.get("among") or t.Const(span, list_of(blank.kind), [])]

    def _tidy(self, text: Value) -> tuple[Value, Value]:
        text = self.b.let(apply(Op.TIDY, text), "text")
        return text, apply(Op.WITHIN, text.length, 1, limits.ANSWER_CHARACTERS)

    def by_chance(self, is_sparing: Value, refuse: Refuse) -> Value:
        b, ideas = self.b, self.b.new_list(TEXT, self.limits[0].length, "ideas")
        with b.each(self.limits[0], Local("idea", TEXT)) as idea:
            text, will_do = self._tidy(idea)
            with b.when(will_do):
                b.push(ideas, text)
        has_ideas = b.let((ideas.length > 0) & ~is_sparing, "has_ideas")
        place = by_bot_luck(b, select(has_ideas, ideas.length, 1000))
        return select(has_ideas, ideas.item(place), join("idea ", apply(Op.DIGITS, place, False)))

    def conformed(self, value: Value, refuse: Refuse) -> Value:
        text, will_do = self._tidy(value)
        refuse(~will_do)
        return text


class Number(Allowed):
    def __init__(self, b: Builder, type: Type, limits: list[Value]) -> None:
        super().__init__(b, type, limits)
        self.lowest, self.highest, self.step = limits[:3]

    @staticmethod
    def written(blank: t.Blank, span: Span) -> list[t.Expression]:
        given = {"step": t.Const(span, NUMBER, 1)} | blank.limits
        return [given[name] for name in ("lowest", "highest", "step", "among") if name in given]

    @staticmethod
    def tidied(b: Builder, limit: Value, place: int, span: Span) -> Value:
        if place == 2:
            limit, message = b.keep(limit), "This question's steps are less than 1."
            b.fail_if(limit < 1, Problem(message, "Use steps of 1 or more.", span))
        return limit

    def has_any(self) -> Value:
        return self.lowest <= self.highest

    def count(self) -> Local:
        return self.b.let(
            greater(self.b, (self.highest - self.lowest) // self.step + 1, 0), "count"
        )

    def _is_within(self, number: Value) -> Value:
        is_between = (self.lowest <= number) & (number <= self.highest)
        return is_between & ((number - self.lowest) % self.step).same(0)

    @contextmanager
    def each(self) -> Iterator[Value]:
        with self.b.counting(self.count()) as place:
            yield self.b.let(self.lowest + place * self.step, "number")

    def _picker(self, is_sparing: Value, refuse: Refuse) -> Callable[[], Value]:
        b, count, first = self.b, self.count(), self.b.let(0, "first")
        refuse(count.same(0))
        with b.when(is_sparing):
            nearest = b.let(lesser(b, greater(b, -self.lowest // self.step, 0), count - 1), "zero")
            reach = b.let(apply(Op.POWER, count, b.let(apply(Op.BOT_LUCK))), "reach")
            b.assign(first, greater(b, nearest - reach, 0))
            b.assign(count, lesser(b, nearest + reach + 1, count) - first)
        return lambda: self.lowest + (first + by_bot_luck(b, count)) * self.step

    def by_chance(self, is_sparing: Value, refuse: Refuse) -> Value:
        return self._picker(is_sparing, refuse)()

    def conformed(self, value: Value, refuse: Refuse) -> Value:
        value = self.b.keep(value)
        refuse(~self._is_within(value))
        return value


class Spread(Number):
    """A number for each of some things."""

    def has_any(self) -> Value:
        return super().has_any() | self.limits[3].length.same(0)

    @contextmanager
    def each(self) -> Iterator[Value]:
        b, count, keys = self.b, self.count(), lists.each_once(self.b, self.limits[3])
        digits, has_more = b.new_list(INT, keys.length, "digits"), b.let(self.has_any(), "has_more")
        with b.each(keys):
            b.push(digits, 0)
        with b.repeat(has_more):
            spread = lists.new_map(b, self.type)
            with b.counting(keys.length) as place:
                number = self.lowest + digits.item(place) * self.step
                b.do(Op.PUT_ENTRY, spread, keys.item(place), number)
            yield spread
            b.assign(has_more, False)
            with b.counting(keys.length) as place:
                b.assign(has_more, digits.item(place) + 1 < count)
                b.do(Op.PUT_ITEM, digits, place, select(has_more, digits.item(place) + 1, 0))
                b.leave_if(has_more)

    def by_chance(self, is_sparing: Value, refuse: Refuse) -> Value:
        b, pick = self.b, self._picker(is_sparing, refuse)
        spread = lists.new_map(b, self.type)
        with b.each(self.limits[3]) as key:
            b.do(Op.PUT_ENTRY, spread, key, pick())
        return spread

    def conformed(self, value: Value, refuse: Refuse) -> Value:
        b, value, spread = self.b, self.b.keep(value), lists.new_map(self.b, self.type)
        with b.each(self.limits[3]) as key:
            number = b.let(select(apply(Op.HAS_KEY, value, key), apply(Op.ENTRY, value, key), 0))
            refuse(~self._is_within(number))
            b.do(Op.PUT_ENTRY, spread, key, number)
        with b.each(value.keys()) as key:
            refuse(~apply(Op.HAS_KEY, spread, key))
        return spread


SHAPES: dict[str, type[Allowed]] = {
    "filled": Filled,
    "one": One,
    "yes or no": YesOrNo,
    "several": Several,
    "text": Words,
    "number": Number,
    "spread": Spread,
}
