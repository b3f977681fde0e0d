"""Finds the texts that decide something, and so cannot be reworded freely.

Texts that can end up in one place are put in one pool. It errs towards larger pools.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from moviesdsl.common.diagnostics import Span
from moviesdsl.common.kinds import TEXT, Kind
from moviesdsl.language.checker import typed as t

_BUILDING = ("text", "join", "plural", "counted", "form_for")
_COMPARING = ("==", "!=", "in", "position", "remove", "distinct")
_KEYED = ("entry", "with_entry", "map")


@dataclass(eq=False)
class TextSources:
    written: list[t.Expression] = field(default_factory=list)  # the texts in quotes
    parts: list[t.Expression] = field(default_factory=list)  # of those that are put together
    is_open: bool = False  # it can hold texts that are written nowhere
    compared_at: Span | None = None
    read_at: Span | None = None  # where its letters matter
    merged_into: TextSources | None = None


def _holds_text(kind: Kind | None) -> bool:
    if kind is None:
        return False
    return TEXT in (kind, kind.if_any) or _holds_text(kind.item) or _holds_text(kind.key)


class TextFlow:
    def __init__(self, ruleset: t.Ruleset, written: set[t.Expression]) -> None:
        self._pools: dict[Hashable, TextSources] = {}
        self._records = {record.kind: record for record in ruleset.records}
        self._written, self._met = written, set[t.Function]()
        self.labels_read: dict[Kind, Span] = {}  # choices and faces that are put into such texts
        for routine in ruleset.routines:
            self._routine(routine)
        for question in ruleset.questions:
            self._question(question)
        for each in [*ruleset.state, *(f for record in ruleset.records for f in record.fields)]:
            self._field(each)
        functions = [f for phase in ruleset.phases for f in (phase.turn, phase.condition)]
        functions += [ending.condition for ending in ruleset.endings]
        functions += [record.shown for record in ruleset.records]
        for function in filter(None, functions):
            self._function(function, function)
        self._spread_reading()

    @property
    def pools(self) -> list[TextSources]:
        return list(dict.fromkeys(map(self._pool, list(self._pools))))

    def _pool(self, thing: Hashable) -> TextSources:
        # A hook has its own variables for a rule's parameters, with the same names.
        if isinstance(thing, t.Variable) and not thing.is_let and thing.name != "result":
            thing = thing.name
        pool = self._pools.setdefault(thing, TextSources())
        while pool.merged_into:
            pool = pool.merged_into
        self._pools[thing] = pool
        return pool

    def _join(self, thing: Hashable, *others: t.Expression | t.Variable | t.Field | None) -> None:
        for other in others:
            if other and _holds_text(other.kind):
                self._merge(self._pool(thing), self._pool(other))

    def _merge(self, pool: TextSources, other: TextSources) -> None:
        if other is not pool:
            other.merged_into = pool
            pool.written += other.written
            pool.parts += other.parts
            pool.is_open |= other.is_open
            pool.compared_at = pool.compared_at or other.compared_at
            pool.read_at = pool.read_at or other.read_at

    # ---- Declarations

    def _routine(self, routine: t.Routine) -> None:
        self._join(routine, routine.running, *(each.value for each in routine.modifiers))
        self._parts(routine, *routine.parts)
        self._join(routine, routine.body.result if routine.body else None)
        for hook in routine.hooks:
            self._merge(self._pool(routine), self._pool(hook.usual))
            self._function(hook.function, routine)
            self._parts(routine, hook.condition)

    def _function(self, function: t.Function, giving_to: Hashable) -> None:
        if function not in self._met:
            self._met.add(function)
            self._join(giving_to, function.result)
            self._parts(giving_to, *function.body)

    def _question(self, question: t.Question) -> None:
        self._join(question, question.answer, t.Variable("options", question.answer.kind))
        self._join(question, t.Variable("usual", question.answer.kind))
        self._parts(question, *question.lines.values())
        self._parts(question, *(requirement.condition for requirement in question.requirements))
        for tactic in question.tactics:
            self._function(tactic.function, question)
        for blank in question.blanks:
            answer = blank.field or question
            self._parts(question, *blank.limits.values())
            self._join(answer, *blank.limits.values())
            self._pool(answer).is_open |= blank.style == "text"
            if blank.style not in ("text", "filled") and (among := blank.limits.get("among")):
                self._compare(among.span, among)

    def _field(self, each: t.Field) -> None:
        self._parts(each, each.start, *dict.fromkeys(each.cards or []))
        self._join(each, each.start)
        for card in (each.cards or [])[:1]:  # a draw tells cards apart
            self._compare(card.span, card)

    # ---- Code

    def _parts(self, giving_to: Hashable, *roots: t.Part | None) -> None:
        for part in t.walk(*filter(None, roots)):
            match part:
                case t.Assign():
                    self._join(part.target, part.value)
                case t.Return():
                    self._join(giving_to, part.value)
                case t.For() | t.Clause():
                    self._join(part.variable, part.among)
                case t.Expression():
                    self._expression(part)

    def _expression(self, value: t.Expression) -> None:
        if value in self._written:
            self._pool(value).written.append(value)
        match value:
            case t.Const() if value.kind == TEXT:
                self._pool(value).is_open |= value not in self._written
            case t.Local():
                self._join(value, value.variable)
            case t.Read() if _holds_text(value.kind):
                self._join(value, value.field)
                self._pool(value).is_open |= value.field.span is None
            case t.Make():
                for each, given in value.values.items():
                    self._join(each, given)
            case t.Call() | t.Ask():
                target = value.target if isinstance(value, t.Call) else value.question
                self._join(target, value)
                for parameter, argument in zip(target.parameters, value.arguments, strict=False):
                    self._join(parameter, argument)
            case t.Loop():
                self._loop(value)
            case t.Op():
                self._operation(value)

    def _loop(self, loop: t.Loop) -> None:
        self._join(loop, loop.item, loop.key if loop.verb == "map" else None)
        by = loop.key or loop.item
        if loop.verb == "map":
            self._compare(loop.span, by)
        elif loop.verb in ("best", "worst", "ties", "sorted") and _holds_text(by.kind):
            self._pool(by).read_at = loop.span

    def _operation(self, op: t.Op) -> None:
        if op.name in _BUILDING:
            self._pool(op).parts += op.arguments
            self._pool(op).is_open = True
        elif op.name == "words":
            self._pool(op.arguments[0]).read_at = op.span
            self._pool(op).is_open = True
        elif op.name != "count":
            self._join(op, *op.arguments)
        is_blank = any(isinstance(it, t.Const) and not it.value for it in op.arguments)
        is_keyed = op.name in _KEYED and TEXT in (op.kind.key, op.arguments[0].kind.key)
        if is_keyed or (op.name in _COMPARING and not (is_blank and op.name in ("==", "!="))):
            self._compare(op.span, *op.arguments)

    def _compare(self, span: Span, *values: t.Expression) -> None:
        kinds = [value.kind for value in values]
        things: list[t.Expression | t.Field] = [*values, *self._fields_within(kinds, set())]
        for thing in things:
            if _holds_text(thing.kind):
                self._pool(thing).compared_at = span

    def _fields_within(self, kinds: list[Kind], met: set[Kind]) -> Iterator[t.Field]:
        for kind in set(kinds) - met:
            met.add(kind)
            fields = self._records[kind].fields if kind in self._records else []
            yield from fields
            inner = [each.kind for each in fields] + ([kind.item] if kind.item else [])
            yield from self._fields_within([*filter(None, inner)], met)

    def _spread_reading(self) -> None:
        """Marks as read the texts that are compared beside any that are written nowhere."""
        waiting = [p for p in self.pools if p.read_at or (p.compared_at and p.is_open)]
        done = set(waiting)
        while waiting:
            pool = waiting.pop()
            place = pool.read_at = pool.read_at or pool.compared_at
            assert place
            for part in pool.parts:
                self.labels_read[part.kind.item or part.kind] = place
                if (inner := self._pool(part)) not in done:
                    inner.read_at = place
                    done.add(inner)
                    waiting.append(inner)
