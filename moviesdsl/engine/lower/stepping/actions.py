"""Answers a question by actions: a form one blank at a time, and a list one item at a time.

An action is offered if some legal answer starts that way. Finding that out is a search, with a
limit, so an answer can still come to a dead end. It is then a pass, or else is left to `bot`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from moviesdsl.common import limits
from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import (
    FALSE,
    TRUE,
    Const,
    Function,
    Local,
    Operand,
    Value,
    apply,
    as_value,
    blank,
    get,
    select,
)
from moviesdsl.engine.core.module import BOT, Reply
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import BY_LUCK, DONE, PASS
from moviesdsl.engine.core.types import BOOL, INT, Role, Type, list_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.blanks import Allowed, Number, Several, Spread
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.numbers import lesser
from moviesdsl.engine.lower.options import CANDIDATES_TRIED, Given
from moviesdsl.engine.lower.stepping import tree
from moviesdsl.engine.lower.stepping.action_numbers import (
    LEFT_OUT,
    MOST_LEVELS,
    Numbering,
    level_count,
    level_names,
)
from moviesdsl.engine.lower.stepping.codec import NUMBERS, joined
from moviesdsl.engine.lower.stepping.modes import aside, is_imagined
from moviesdsl.engine.lower.stepping.stops import Stops
from moviesdsl.engine.lower.strategies import Strategies, house_strategies
from moviesdsl.language.checker import typed as t

_NO, _PERHAPS, _YES = range(3)  # whether a list or a spread can be finished
_ENDINGS_TRIED = 1_024  # which is every way to add to a list, with ten items left
_IN_ANY_ORDER = ("count", "sum", "any", "all", "min", "max")


class Actions:
    """The actions of one question. They are numbered from `first`, a run for each blank."""

    def __init__(self, strategies: Strategies, stops: Stops, first: int) -> None:
        self.strategies, self.options, self.stops = strategies, strategies.options, stops
        self.question, library = strategies.question, strategies.options.library
        self.firsts, self.numberings = [first], dict[int, Numbering]()
        for place, part in enumerate(self.question.blanks):
            size = 0
            if part.style in ("number", "spread"):
                size = level_count(part)
            elif part.style in ("one", "yes or no", "several"):
                kind = part.kind.items if part.style == "several" else part.kind
                self.numberings[place] = Numbering(library, kind, part.limits.get("among"))
                size = self.numberings[place].size
            self.firsts.append(self.firsts[-1] + size)
        self._tries_left = library.extra_field(Actions, "orders_left", INT, Role.SCRATCH)
        self._fitting, self.outlook = cache(self._fits), cache(self._outlook)
        listed = Local("options", list_of(self.options.type))
        self.answer = self.options.define("by actions", self.options.type, self._write, listed)

    def notes(self) -> Iterator[str]:
        """Says what bounds have been chosen, where the rules state none that is small enough."""
        if self.strategies.bots_pass and self.question.can_pass:
            yield f"`{self.question.name}` can only be passed, where the rules say that bots pass."
        for place, part in enumerate(self.question.blanks):
            name = (
                f"`{part.name}` in `{self.question.name}`"
                if self.question.record
                else f"`{self.question.name}`"
            )
            numbering = self.numberings.get(place)
            if part.style == "text":
                yield f"{name} is free text, which `bot` supplies."
            elif numbering and numbering.by_place:
                yield f"{name} has no fixed options, so its first {numbering.by_place} go by place."
            elif part.style in ("number", "spread") and level_count(part) == MOST_LEVELS:
                yield f"{name} goes in {MOST_LEVELS} even steps, whenever its range is any wider."

    @property
    def can_be_stuck(self) -> bool:
        question = self.question
        return bool(question.record or (question.requirements and not self.options.is_listed))

    @property
    def may_need_bot(self) -> bool:
        has_text = any(part.style == "text" for part in self.question.blanks)
        return has_text or (self.can_be_stuck and not self.question.can_pass)

    @property
    def has_many_steps(self) -> bool:
        styles = [part.style for part in self.question.blanks if part.style != "filled"]
        return len(styles) > 1 or not {"several", "spread"}.isdisjoint(styles)

    def names(self) -> Iterator[str]:
        """Gives one for each of its actions."""
        for place, part in enumerate(self.question.blanks):
            count, numbering = (
                self.firsts[place + 1] - self.firsts[place],
                self.numberings.get(place),
            )
            within = (
                f"{self.question.name}.{part.name}" if self.question.record else self.question.name
            )
            for name in numbering.names() if numbering else level_names(part, count):
                yield f"{within}: {name}"

    def _write(self, b: Builder, given: Given, listed: Value) -> Value:
        return _Answer(self, b, given, listed).write()

    def _type_at(self, place: int) -> Type:
        return self.options.library.type_of(self.question.blanks[place].kind)

    def is_free(self, place: int) -> bool:
        """Whether a search could rule out nothing that this blank allows."""
        later = {part.style for part in self.question.blanks[place + 1 :]}
        never_stuck = later <= {"filled", "several", "yes or no"}
        return "text" in later or (never_stuck and not self.question.requirements)

    def fits(self, b: Builder, place: int, given: Given, answer: Value, value: Value) -> Value:
        """Whether the answer may still be finished, with this value in this blank."""
        return TRUE if self.is_free(place) else b.call(self._fitting(place), *given, answer, value)

    def _fits(self, place: int) -> Function:
        options = self.options

        def write(b: Builder, given: Given, so_far: Value, value: Value) -> Value:
            b.set(layout.STEPS, limits.STEPS_PER_TURN)
            answer = b.let(options.copy(so_far), "answer")
            options.fill(b, place, answer, value)
            if place + 1 == len(self.question.blanks):
                return options.is_allowed(b, given, answer)
            tries = limits.LIST_ITEMS if options.is_listed else CANDIDATES_TRIED
            found, has_run_out = options.search(b, given, 1, tries, (place + 1, answer))
            return (found.length > 0) | has_run_out

        return options.define("fits", BOOL, write, so_far=options.type, value=self._type_at(place))

    def _outlook(self, place: int) -> Function:
        """Takes the start of a list or a spread, and the limits on the rest of it."""
        type = self._type_at(place)

        def write(b: Builder, given: Given, answer: Value, start: Value, *left: Value) -> Operand:
            if self.is_free(place):
                return _YES
            tries = b.let(_ENDINGS_TRIED, "tries")
            with (Spread if type.key else Several)(b, type, [*left]).each() as rest:
                b.give_if(tries.same(0), _PERHAPS)
                b.assign(tries, tries - 1)
                whole = _with_entries(b, start, rest) if type.key else b.let(joined(start, rest))
                b.give_if(self.fits(b, place, given, answer, whole), _YES)
            if type.key or not may_go_by_order(self.question, place):
                return _NO
            b.set(self._tries_left, _ENDINGS_TRIED)
            return b.call(self._in_any_order(place), *given, answer, start, *left)

        left = {"among": type}
        if type.key:
            left = {"lowest": INT, "highest": INT, "step": INT, "keys": list_of(type.keys)}
        taken = {"answer": self.options.type, "start": type, **left}
        return self.options.define("outlook", INT, write, **taken)

    def _in_any_order(self, place: int) -> Function:
        """As `outlook`, by every way to add one item and then more."""
        type, tries = self._type_at(place), self._tries_left

        def write(b: Builder, given: Given, answer: Value, start: Value, among: Value) -> int:
            with b.counting(among.length) as at:
                b.give_if(get(tries).same(0), _PERHAPS)
                b.set(tries, get(tries) - 1)
                longer = b.let(joined(start, apply(Op.LIST, among.item(at), type=type)), "longer")
                b.give_if(self.fits(b, place, given, answer, longer), _YES)
                b.do(Op.DELETE_ITEM, others := lists.copy_of(b, among), at)
                outlook = b.call(itself, *given, answer, longer, others)
                b.give_if(~outlook.same(_NO), outlook)
            return _NO

        taken = {"answer": self.options.type, "start": type, "among": type}
        itself: Function = self.options.define("in any order", INT, write, **taken)
        return itself


def may_go_by_order(question: t.Question, place: int) -> bool:
    """Whether a list that is ruled out might be allowed with its items in another order."""
    later = (limit for part in question.blanks[place + 1 :] for limit in part.limits.values())
    parts = [*t.walk(*later, *(each.condition for each in question.requirements))]
    field, harmless = question.blanks[place].field, set[t.Part | None]()
    for part in parts:
        if isinstance(part, t.Op) and part.name in ("count", "in"):
            harmless.add(part.arguments[-1])
        elif isinstance(part, t.Loop) and part.verb in _IN_ANY_ORDER:
            harmless.update(clause.among for clause in part.clauses)
        elif isinstance(part, t.Read):
            harmless.add(part.owner)
    return any(
        (isinstance(part, t.Read) and part.field is field)
        or (isinstance(part, t.Local) and part.variable is question.answer)
        for part in parts
        if part not in harmless
    )


def _with_entries(b: Builder, entries: Value, more: Value) -> Value:
    whole = lists.new_map(b, entries.type)
    for part in (entries, more):
        with b.each(part.keys()) as key:
            b.do(Op.PUT_ENTRY, whole, key, apply(Op.ENTRY, part, key))
    return whole


def _only(action: int) -> Const:
    return Const([action], NUMBERS)


class _Answer:
    """Writes the function that stops for each action of one answer."""

    def __init__(self, actions: Actions, b: Builder, given: Given, listed: Value) -> None:
        self.actions, self.b, self.given, self.listed = actions, b, given, listed
        self.options, self.question = actions.options, actions.question
        self.has_stopped = b.let(False, "has_stopped")
        self.answer = Local("answer", self.options.type)
        # If not, no strategy is ever called on, and what only strategies read is kept out of keys.
        self._can_be_stuck = actions.can_be_stuck

    def write(self) -> Value:
        b, options, blanks = self.b, self.options, self.question.blanks
        for strategy in house_strategies(b, self.given[0]):
            b.give(self._by_seat(as_value(strategy)))
        if self.question.can_pass and (bots_pass := self.actions.strategies.bots_pass):
            with b.when(b.call(bots_pass, *self.given)):
                b.set(stepping.IS_ROUGH, True)
                self._choice(blank(NUMBERS))
        if options.is_listed and not self.question.record:
            return self._one_of(0, self.listed, lambda _: TRUE)
        b.assign(self.answer, options.start(b))
        for place, part in enumerate(blanks):
            if part.style == "text":  # its ideas are not worked out until a bot wants them
                self._choice(_only(DONE))
            b.set(layout.STEPS, limits.STEPS_PER_TURN)
            allowed = options.allowed(b, place, self.given, self.answer)
            options.fill(b, place, self.answer, _SHAPES[part.style](self, place, allowed))
        if any(part.style == "spread" for part in blanks):  # over nothing, it has no actions
            self._choice(_only(DONE))
        if self._can_be_stuck:
            with b.when(~options.is_allowed(b, self.given, self.answer)):
                self._give_up()
        return self.answer

    def _by_seat(self, strategy: Value, luck: Value | None = None) -> Value:
        b, by_seat = self.b, self.actions.strategies.by_seat
        luck = luck or b.call(self.actions.stops.whim)
        b.set(layout.STEPS, limits.STEPS_PER_TURN)
        return b.call(by_seat, strategy, luck, self.listed, *self.given)

    def _give_up(self) -> None:
        if self.question.can_pass:
            self.b.give(self.options.passed)
        else:
            self.b.set(stepping.IS_ROUGH, True)
            self.b.give(self._by_seat(as_value(BOT)))

    def _choice(self, actions: Value) -> Value:
        """Gives one of them. It stops for an answer's first, and later if there is a choice."""
        b, can_pass = self.b, self.question.can_pass
        action = b.let(select(actions.length > 0, actions.item(0), DONE), "action")
        with b.when(~self.has_stopped | (actions.length > 1)):
            if can_pass:
                offered = select(self.has_stopped, actions, joined(_only(PASS), actions))
            else:
                offered = select(actions.length > 0, actions, _only(DONE))
            seat, offered = get(layout.SEAT, self.given[0]), b.let(offered, "offered")
            with aside(b, is_imagined()) as otherwise:
                b.assign(action, tree.choose(b, seat, offered))
            with b.into(otherwise):
                b.assign(action, self.actions.stops.stop(b, seat, offered))
            b.assign(self.has_stopped, True)
            with aside(b, action.same(BY_LUCK)):
                b.give(self._by_seat(get(stepping.STRATEGY), get(stepping.LUCK)))
            b.give_if(action.same(PASS) if can_pass else FALSE, self.options.passed)
        with b.when(actions.length.same(0) if self._can_be_stuck else FALSE):
            self._give_up()
        return action

    def _fits(self, place: int, value: Value) -> Value:
        return self.actions.fits(self.b, place, self.given, self.answer, value)

    def _numbered(self, place: int, options: Value) -> Value:
        return self.actions.numberings[place].actions(self.b, options, self.actions.firsts[place])

    def _sorting(self, place: int) -> tuple[Local, Local, Callable[..., None]]:
        """Gives the actions that lead somewhere, those that may, and what sorts one into them."""
        b = self.b
        sure, unsure = b.new_list(INT, 8, "sure"), b.new_list(INT, 0, "unsure")

        def sort(action: Value, *start_and_rest: Value) -> None:
            outlook = b.call(self.actions.outlook(place), *self.given, self.answer, *start_and_rest)
            for verdict, actions in ((_YES, sure), (_PERHAPS, unsure)):
                with b.when(outlook.same(verdict)):
                    b.push(actions, action)

        return sure, unsure, sort

    def _surest(self, sure: Value, unsure: Value) -> Value:
        with self.b.when((sure.length > 0) & (unsure.length > 0)):
            self.b.set(stepping.IS_ROUGH, True)
        return self._choice(self.b.let(select(sure.length > 0, sure, unsure), "actions"))

    # ---- Each shape

    def _one_of(self, place: int, options: Value, fits: Callable[[Value], Value]) -> Value:
        b, numbers = self.b, self._numbered(place, options)
        actions = b.new_list(INT, options.length, "actions")
        no_is_a_pass = self.question.is_optional and self.options.type == BOOL
        with b.counting(options.length) as at, b.when(~numbers.item(at).same(LEFT_OUT)):
            option = b.let(options.item(at), "option")
            with b.when(option if no_is_a_pass else fits(option)):
                b.push(actions, numbers.item(at))
        return options.item(lists.place_of(b, self._choice(actions), numbers) - 1)

    def one(self, place: int, allowed: Allowed) -> Value:
        return self._one_of(place, allowed.limits[0], lambda option: self._fits(place, option))

    def filled(self, _: int, allowed: Allowed) -> Value:
        return allowed.limits[0]

    def several(self, place: int, allowed: Allowed) -> Value:
        b, type = self.b, allowed.type
        left, chosen = lists.copy_of(b, allowed.limits[0]), b.let(blank(type), "chosen")
        numbers = self._numbered(place, left)

        def with_one(at: Value) -> Value:
            return joined(chosen, apply(Op.LIST, left.item(at), type=type))

        with b.repeat():
            sure, unsure, sort = self._sorting(place)
            with b.when(self._fits(place, chosen)):
                b.push(sure, DONE)
            with b.counting(left.length) as at:
                number = b.let(numbers.item(at), "number")
                is_first = lists.place_of(b, number, numbers).same(at + 1)
                with b.when(is_first & ~number.same(LEFT_OUT)):
                    b.do(Op.DELETE_ITEM, others := lists.copy_of(b, left), at)
                    sort(number, with_one(at), others)
            action = self._surest(sure, unsure)
            b.leave_if(action.same(DONE))
            taken = b.let(lists.place_of(b, action, numbers) - 1, "taken")
            b.assign(chosen, with_one(taken))
            b.do(Op.DELETE_ITEM, left, taken)
            b.do(Op.DELETE_ITEM, numbers, taken)
        return chosen

    def _levels(self, allowed: Allowed) -> tuple[Value, Callable[[Value], Value]]:
        """Gives how many of a range's numbers are offered, and what works out each of them."""
        assert isinstance(allowed, Number)
        b, count = self.b, allowed.count()
        with b.when(count > MOST_LEVELS):
            b.set(stepping.IS_ROUGH, True)

        def at(level: Value) -> Value:
            steps = select(count > MOST_LEVELS, level * (count - 1) // (MOST_LEVELS - 1), level)
            return b.let(allowed.lowest + steps * allowed.step, "number")

        return b.let(lesser(b, count, MOST_LEVELS), "levels"), at

    def number(self, place: int, allowed: Allowed) -> Value:
        b, first, (levels, at) = self.b, self.actions.firsts[place], self._levels(allowed)
        actions = b.new_list(INT, levels, "actions")
        with b.counting(levels) as level, b.when(self._fits(place, at(level))):
            b.push(actions, level + first)
        return at(self._choice(actions) - first)

    def spread(self, place: int, allowed: Allowed) -> Value:
        b, first, (levels, at) = self.b, self.actions.firsts[place], self._levels(allowed)
        keys, spread = lists.each_once(b, allowed.limits[3]), b.let(blank(allowed.type), "spread")
        with b.counting(keys.length) as done:
            sure, unsure, sort = self._sorting(place)
            later = b.let(apply(Op.SLICE, keys, done + 1, keys.length), "later")
            with b.counting(levels) as level:
                start = apply(Op.WITH_ENTRY, spread, keys.item(done), at(level))
                sort(level + first, start, *allowed.limits[:3], later)
            number = at(self._surest(sure, unsure) - first)
            b.assign(spread, apply(Op.WITH_ENTRY, spread, keys.item(done), number))
        return spread

    def text(self, place: int, allowed: Allowed) -> Value:
        """Takes the words that `bot` would use, or else one of the question's ideas."""
        b, field = self.b, self.question.blanks[place].field
        b.set(stepping.IS_ROUGH, True)
        luck = b.call(self.actions.stops.whim)
        b.do(Op.SEED_BOT, luck)
        words = b.let(allowed.by_chance(FALSE, lambda _: None), "words")
        offered = self._by_seat(as_value(BOT), luck)
        with b.when(get(layout.REPLY).same(Reply.ANSWERED.value)):
            b.assign(words, get(b.library.fields[field], offered) if field else offered)
        return words


_SHAPES: dict[str, Callable[[_Answer, int, Allowed], Value]] = {
    "filled": _Answer.filled,
    "one": _Answer.one,
    "yes or no": _Answer.one,
    "several": _Answer.several,
    "text": _Answer.text,
    "number": _Answer.number,
    "spread": _Answer.spread,
}
