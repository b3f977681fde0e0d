"""Finds how the rules use their state, and so what a list of all positions need not tell apart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from functools import cached_property
from typing import NamedTuple

from moviesdsl.engine.core.stepping import ODDS
from moviesdsl.engine.lower.secret_analysis import is_chance
from moviesdsl.language.checker import typed as t
from moviesdsl.language.checker.coercion import unstored

_BLIND_TO_ORDER = ("count", "in", "random", "shuffled", "seen", "reveal", "peek", "hide")
_PASSING_ORDER_ON = ("append", "distinct", "if", "store", "numbers_of", "text")
_IN_ANY_ORDER = ("count", "sum", "min", "max", "any", "all")
_MOVING = ("put on", "put under", "shuffle into")
_MATTERS = "matters"


def _key(thing: Hashable) -> Hashable:
    """A hook has its own variables for a rule's parameters, with the same names."""
    is_parameter = isinstance(thing, t.Variable) and not thing.is_let and thing.name != "answer"
    return getattr(thing, "name", thing) if is_parameter else thing


def does_anything(*parts: t.Part | None) -> bool:
    return any(
        is_chance(it) or isinstance(it, t.Ask) or (isinstance(it, t.Call) and it.may_act)
        for it in t.walk(*filter(None, parts))
    )


def is_op(part: t.Part | None, *names: str) -> bool:
    return isinstance(part, t.Op) and part.name in names


class Uses:
    def __init__(self, ruleset: t.Ruleset, strategies: Collection[str], is_for_odds: bool) -> None:
        """Only these strategies are going to play."""
        self._ruleset = ruleset
        told = [line for question in ruleset.questions for line in question.lines.values()]
        told += [it.objection for question in ruleset.questions for it in question.requirements]
        self._told = {it for it in told if it.kind.family == "text"}
        self._giving: dict[t.Part, t.Routine] = {
            routine.body.body[0]: routine
            for routine in ruleset.routines
            if routine.body and routine.body.formula and not (routine.modifiers or routine.hooks)
        }
        self._roots = [*dict.fromkeys([*told, *self._code(strategies, is_for_odds)])]
        self._parts = [*dict.fromkeys(t.walk(*self._roots))]
        self._parents: dict[t.Part, list[t.Part]] = defaultdict(list)
        for part in self._parts:
            for child in t.parts_of(part):
                self._parents[child].append(part)

    def _code(self, strategies: Collection[str], is_for_odds: bool) -> Iterator[t.Part]:
        ruleset = self._ruleset
        hooks = [hook for routine in ruleset.routines for hook in routine.hooks]
        functions = [it for phase in ruleset.phases for it in (phase.turn, phase.condition)]
        functions += [it.condition for it in ruleset.endings] + [it.function for it in hooks]
        functions += [it.starting for it in ruleset.state if it.cards is None]
        functions += [it.starting for record in ruleset.records for it in record.fields]
        functions += [record.shown for record in ruleset.records] + [ruleset.turn_seconds]
        functions += [ruleset.snippets[ODDS][0]] if is_for_odds else []
        parts: list[t.Part] = [it.condition for it in hooks if it.condition]
        for question in ruleset.questions:
            parts += [limit for blank in question.blanks for limit in blank.limits.values()]
            parts += [it.condition for it in question.requirements]
            functions += [it.function for it in question.tactics if it.strategy in strategies]
        parts += [part for it in functions if it for part in it.parts]
        roots = [it for it in ruleset.routines if it.sort in ("rule", "scoring line")]
        parts += [part for it in roots for part in it.parts]
        yield from parts
        yield from (part for callee in t.reached([*parts, *self._told]) for part in callee.parts)

    def _reads(self, field: t.Field) -> list[tuple[t.Read, t.Part | None]]:
        """Finds each mention of it, with what that is part of."""
        return [
            (part, parent)
            for part in self._parts
            if isinstance(part, t.Read) and part.field is field
            for parent in [*self._parents.get(part, ())] or (None,)
        ]

    def _is_only_told(self, part: t.Part) -> bool:
        if part in self._told or isinstance(part, t.Say | t.Wait):
            return True
        is_passed_up = isinstance(part, t.Expression | t.Clause) and not does_anything(part)
        parents = self._parents.get(part)
        return bool(is_passed_up and parents and all(map(self._is_only_told, parents)))

    # ---- Order

    def is_unordered(self, thing: t.Expression | t.Variable | t.Field) -> bool:
        """Whether the game goes the same way whatever order this list is in."""
        return thing.kind.family == "list" and _key(thing) not in self._ordered

    @cached_property
    def _ordered(self) -> set[Hashable]:
        feeds: dict[Hashable, list[Hashable]] = defaultdict(list)
        for source, sink in self._flows():
            feeds[_key(sink)].append(_key(source))
        waiting: list[Hashable] = [_MATTERS]
        found = set(waiting)
        while waiting:
            new = set(feeds[waiting.pop()]) - found
            found |= new
            waiting += new
        return found

    def _flows(self) -> Iterator[tuple[Hashable, Hashable]]:
        """Gives pairs in which the order of the first matters if that of the second does."""
        ruleset, offered = self._ruleset, set[t.Part]()
        yield from ((name, _MATTERS) for name in ("result", "usual"))
        yield from ((it, _MATTERS) for record in ruleset.records for it in record.fields)
        yield from ((it, _MATTERS) for it in ruleset.state if it.top and not self._is_a_heap(it))
        for question in ruleset.questions:
            if (among := question.blanks[0].limits.get("among")) and question.has_options:
                offered.add(among)
                yield among, _MATTERS if question.record else "options"
                yield among, question.answer if question.blanks[0].style == "several" else ""
        yield from ((it, _MATTERS) for it in self._roots if it not in self._told | offered)
        for part in self._parts:
            yield from self._flows_into(part)

    def _is_a_heap(self, pile: t.Field) -> bool:
        """Whether this pile in order is only added to and counted, until it is shuffled in."""

        def is_harmless(read: t.Read, use: t.Part | None) -> bool:
            if isinstance(use, t.Op) and use.name in _MOVING:
                return (use.arguments[0] is read) == (use.name == "shuffle into")
            return is_op(use, "count")

        assert pile.top
        return not self._reads(pile.top) and all(is_harmless(*it) for it in self._reads(pile))

    def _flows_into(self, part: t.Part) -> Iterator[tuple[Hashable, Hashable]]:
        match part:
            case t.Local():
                yield part.variable, part
            case t.Read():
                yield part.field, part
            case t.Assign(target=target):
                yield part.value, target.variable if isinstance(target, t.Local) else target.field
            case t.Return():
                yield part.value, self._giving.get(part, _MATTERS)
            case t.Call():
                yield part.target, part
                yield from zip(part.arguments, part.target.parameters, strict=True)
            case t.Ask():
                yield part.question.answer, _MATTERS if part.everyone else part
                yield from zip(part.arguments[1:], part.question.parameters[1:], strict=True)
                yield part.arguments[0], _MATTERS
            case t.Loop():
                yield from ((it, _MATTERS) for it in (part.item, part.key))
                yield from ((clause.among, self._sink_of(part)) for clause in part.clauses)
            case t.Op(name="in"):
                yield part.arguments[0], _MATTERS
            case t.Op(arguments=[cards, t.Read(field=pile), *_]) if part.name in _MOVING:
                yield cards, "" if part.name == "shuffle into" and pile.top else pile
            case t.Op(name="remove"):  # the same is left, in whatever order the others go
                yield part.arguments[0], part
            case t.Op() if part.name in _PASSING_ORDER_ON:
                yield from ((it, part) for it in part.arguments)
            case t.Op() if part.name in (*_BLIND_TO_ORDER, "draw", "refill", "all_cards"):
                pass
            case t.Say() | t.Wait() | t.Clause():
                pass
            case _:
                yield from ((it, _MATTERS) for it in t.parts_of(part))

    def _sink_of(self, loop: t.Loop) -> Hashable:
        if does_anything(loop.item, loop.key, *(it.condition for it in loop.clauses)):
            return _MATTERS
        if loop.verb in _IN_ANY_ORDER or self.sorts_fully(loop):
            return ""
        return loop if loop.verb == "list" else _MATTERS

    def sorts_fully(self, loop: t.Loop) -> bool:
        """Whether it sorts things of which no two can tie and yet differ."""
        kind = loop.item.kind
        are_numbers = kind.family == "face" and not self._ruleset.faces.unnumbered
        is_by_itself = loop.key is None or (
            isinstance(loop.key, t.Op)
            and loop.key.name == "face_number"
            and isinstance(loop.item, t.Local)
            and [getattr(it, "variable", None) for it in loop.key.arguments] == [loop.item.variable]
        )
        is_plain = (kind.is_number and not kind.exact) or are_numbers
        return loop.verb == "sorted" and is_by_itself and is_plain

    # ---- Cards

    @cached_property
    def skips_shuffles(self) -> bool:
        """Whether each pile that is shuffled is only drawn from, which can then be by chance."""
        ops = [part for part in self._parts if isinstance(part, t.Op)]
        reads = [it.arguments[0] for it in ops if it.name == "refill"]
        reads += [it.arguments[1] for it in ops if it.name == "shuffle into"]
        piles = {it.field for it in reads if isinstance(it, t.Read)}
        return all(self._is_only_drawn(pile) for pile in piles if pile.cards is None or pile.top)

    def _is_only_drawn(self, pile: t.Field) -> bool:
        def is_harmless(read: t.Read, parent: t.Part | None) -> bool:
            if isinstance(parent, t.Assign):
                return parent.target is read and is_op(parent.value, "refill")
            if isinstance(parent, t.Op) and parent.name == "shuffle into":
                return parent.arguments[1] is read
            return is_op(parent, "count", "draw", "all_cards", "refill")

        is_top_read = bool(pile.top and self._reads(pile.top))
        return (
            bool(pile.top) and not is_top_read and all(is_harmless(*it) for it in self._reads(pile))
        )

    @cached_property
    def dealt_once(self) -> dict[t.Field, list[t.Field]]:
        """Finds the decks that are only dealt from at the start, each with the secrets it fills."""
        state, found = self._ruleset.state, dict[t.Field, list[t.Field]]()
        deals = {it.start: it for it in state if it.is_secret and not it.keys}
        decks = [it for it in state if it.cards is not None]
        for deck in (it for it in decks if not it.top):
            uses = [use for _, use in self._reads(deck) if not is_op(use, "count", "all_cards")]
            secrets = [it for start, it in deals.items() if start in uses]
            is_kept = all(self._is_never_set(it) for it in secrets)
            is_alone = sum(it.kind == deck.kind for it in decks) == 1
            if (
                uses
                and all(is_op(it, "draw") and it in deals for it in uses)
                and is_kept
                and is_alone
            ):
                found[deck] = secrets
        return {} if any(is_op(part, *_MOVING) for part in self._parts) else found

    def _is_never_set(self, field: t.Field) -> bool:
        return not any(
            isinstance(it, t.Assign) and it.target is read for read, it in self._reads(field)
        )

    # ---- Tallies

    @cached_property
    def tallies(self) -> dict[t.Field, int]:
        """Finds the state that only adds to the score (1) or takes from it (-1)."""
        scoring = self._ruleset.scoring
        calls = (it for it in self._parts if isinstance(it, t.Call) and it.target in scoring)
        shown = [it for call in calls for it in self._callers_of(call)]
        if not all(map(self._is_only_told, shown)):
            return {}
        terms = [
            term
            for line in scoring
            if line.body and line.body.formula and not line.modifiers
            for term in _terms_of(line.body.formula, 1)
        ]
        return {
            read.field: sign
            for read, sign in terms
            if read.field.span and read.field.owner in ("player", "table")
            if not read.field.is_secret and self._is_only_added_to(read)
        }

    def _callers_of(self, call: t.Call) -> list[t.Part]:
        """`player.score` calls the scoring lines through a function of its own."""
        through = [
            it
            for it in self._parts
            if isinstance(it, t.Call) and not isinstance(it.target, t.Routine)
            if it.target.name == "score" and call in t.walk(*it.target.parts)
        ]
        return [*through] or [call]

    def _is_only_added_to(self, scored: t.Read) -> bool:
        own: set[t.Part] = {scored}
        for part in self._parts:
            if isinstance(part, t.Assign) and getattr(part.target, "field", None) is scored.field:
                if not (change := Change.of(part)):
                    return False
                own |= {part.target, *change.reads}
        return all(read in own or self._is_only_told(read) for read, _ in self._reads(scored.field))

    def is_written_over(self, field: t.Field) -> bool:
        changes = (
            Change.of(part)
            for part in self._parts
            if isinstance(part, t.Assign) and getattr(part.target, "field", None) is field
        )
        return any(change and not change.sign for change in changes)


class Change(NamedTuple):
    """An assignment to a number, or to one entry of a map of them."""

    key: t.Expression | None
    amount: t.Expression
    sign: int  # 0 if it replaces what was there
    reads: list[t.Expression]  # those of the state itself that it needs for that

    @classmethod
    def of(cls, assign: t.Assign) -> Change | None:
        target, key, value = assign.target, None, assign.value
        if isinstance(value, t.Op) and value.name == "with_entry" and value.arguments[0] is target:
            _, key, value = value.arguments
        elif not target.kind.is_number:
            return None
        inner = unstored(value)
        if isinstance(inner, t.Op) and inner.name in ("+", "-") and not inner.kind.exact:
            old, amount = inner.arguments
            is_entry = isinstance(old, t.Op) and old.arguments == [target, key]
            if old is target or (is_entry and is_op(old, "entry")):
                return cls(key, amount, 1 if inner.name == "+" else -1, [target])
        is_itself_read = target in t.walk(value)
        return None if is_itself_read else cls(key, value, 0, [target])


def _terms_of(value: t.Expression, sign: int) -> Iterator[tuple[t.Read, int]]:
    """Finds the state that a sum takes whole."""
    match value:
        case _ if value.kind.exact:
            pass
        case t.Read():
            yield value, sign
        case t.Op(name="store" | "+"):
            yield from (it for each in value.arguments for it in _terms_of(each, sign))
        case t.Op(name="negate", arguments=[inner]):
            yield from _terms_of(inner, -sign)
        case t.Op(name="-", arguments=[left, right]):
            yield from (*_terms_of(left, sign), *_terms_of(right, -sign))
        case t.Loop(verb="sum", clauses=[t.Clause(condition=None) as each], item=t.Local() as item):
            match each.among:
                case t.Op(name="values", arguments=[t.Read() as read]):
                    yield from [(read, sign)] if item.variable is each.variable else []
