"""Finds what an answer might go by: the numbers and conditions that the rules have names for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations, islice, product

from moviesdsl.common.kinds import FACE, PHASE, PLAYER, SPACE, YES_NO, Kind
from moviesdsl.language.checker import typed
from moviesdsl.language.checker.names import fields_of
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.linker.symbols import FORMULAS, NAMES, Symbol
from moviesdsl.language.syntax import tree
from moviesdsl.players.learning.candidates import Candidate, checked, free_name
from moviesdsl.players.learning.singled_out import singled_out

# Every feature takes time to compile and is one more chance of a fluke, so each sort is limited.
_MOST_MEMBERS = 8  # of a choice, to test for
_MOST_NOUNS = 3  # to try in one place of an expression
_MOST_CALLS = 4  # of one formula
_MOST_PROMPTED = 5  # numbers, which are paired with one another
_DEEPEST = 2  # as in `space.owner.cash`
# As so many more names to read: what only bots work out is no part of the game, and a line that
# goes by another seat's turn or by `bot`'s answer is hard to follow.
_COST_IF_FOR_BOTS, _COST_IF_INDIRECT = 1, 2
_PARTNERS, _NEXT = "partners(player)", "left_of(player)"
_PLACES = ("player", "space", "record")


class Finder:
    def __init__(self, scope: Scope, variables: list[typed.Variable]) -> None:
        """`variables` are the locals that may be looked at. The first is the seat."""
        self.scope, self.ruleset = scope, scope.checker.ruleset
        named = self._try(*(variable.name for variable in variables))
        self.you = named[0]
        self.each = free_name(scope, "each", "one")
        self.other = free_name(scope, "other", "rival", "someone")
        self.near = free_name(scope, "near", "beside")
        self.symbols = scope.layer.visible(NAMES)
        parts = [part for it in named if it.kind.family == "record" for part in self._fields(it)]
        self.given = [*named, *parts]
        state = [name for name, symbol in self.symbols.items() if symbol.sort == "state"]
        decks = [name for name, symbol in self.symbols.items() if symbol.sort == "deck"]
        self.table = self._try(*(name for name in state if name not in scope.locals))
        self.table += self._try(*(f"{name}.top" for name in decks))
        self.table += self._try("direction") if self.ruleset.directions else []
        self.nouns = [*self.given, *self._try("current")]
        self.nouns += [it for it in self.table if it.kind.family in (*_PLACES, "choice")]
        self.has_teams = bool(self.ruleset.seating.teams) and bool(checked(scope, _PARTNERS))
        self.rivals = f"(others(player) - {_PARTNERS})" if self.has_teams else "others(player)"

    def _try(self, *texts: str) -> list[Candidate]:
        """Keeps the texts that the checker accepts."""
        return [found for text in texts if (found := checked(self.scope, text))]

    def _fields(self, thing: Candidate) -> list[Candidate]:
        names = [*self.scope.layer.visible(fields_of(thing.kind))]
        if thing.kind == PLAYER and self.ruleset.scoring:
            names.insert(0, "score")  # of two features that always agree, the first is kept
        if thing.kind == SPACE:
            names += ["number"] if self.ruleset.track else ["row", "column"]
        return self._try(*(f"{thing.text}.{name}" for name in names))

    def _is(self, thing: Candidate, others: list[str]) -> list[Candidate]:
        return self._try(*(f"{thing.text} == {other}" for other in others))

    def _members(self, kind: Kind) -> list[str]:
        phases = [phase.word for phase in self.ruleset.phases]
        words = phases if kind == PHASE else self.ruleset.choices.get(kind, [])
        return [word.name for word in words[:_MOST_MEMBERS]]

    # ---- What can be said of one thing

    def _facts(self, thing: Candidate, depth: int = 0) -> Iterator[Candidate]:
        kind = thing.kind
        alike = [it.text for it in self.nouns if it.kind == kind and it.text != thing.text]
        yield from self._is(thing, singled_out(self.ruleset).get(kind, [])[:_MOST_MEMBERS])
        if kind.is_number or kind in (YES_NO, FACE):
            yield thing
        elif kind.if_any:
            yield from self._is(thing, ["none"])
            if kind.if_any.is_number:
                yield from self._try(f"({thing.text} if {thing.text} != none else 0) + 0")
        elif kind.family == "list":
            yield from self._of_list(thing.text, kind.items)
        elif kind.family == "map":
            yield from self._of_map(thing, depth)
        elif kind.family in ("choice", "phase"):
            yield from self._is(thing, [*self._members(kind), *alike[:2]])
        elif kind.family in _PLACES:
            if thing is not self.you:
                yield from self._is(thing, ["none", *alike[: 1 if kind == PLAYER else 2]])
                if kind == PLAYER and self.has_teams:
                    yield from self._try(f"{thing.text} in {_PARTNERS}")
            if depth < _DEEPEST:
                for field in self._fields(thing):
                    yield from self._facts(field, depth + 1)
            if kind == SPACE and not depth:
                yield from self._of_spaces(f"neighbours({thing.text})", self.near)

    def _of_list(self, text: str, item: Kind) -> Iterator[Candidate]:
        each, verbs = self.each, ("sum", "max", "min")
        yield from self._try(f"count({text})")
        nouns = [it.text for it in self.nouns if it.kind == item and text != "players"]
        yield from self._try(*(f"{noun} in {text}" for noun in nouns[:_MOST_NOUNS]))
        if item.is_number or item == FACE:
            yield from self._try(*(f"{verb}({text})" for verb in verbs))
            yield from self._try(
                *(f"count({each} for {each} in {text} if {each} == {it})" for it in nouns[:1])
            )
        for name in self.scope.layer.visible(fields_of(item)) if item.family == "record" else ():
            yield from self._try(*(f"{verb}({each}.{name} for {each} in {text})" for verb in verbs))
            for noun in [it.text for it in self.nouns if it.kind.family == "choice"][:_MOST_NOUNS]:
                yield from self._try(
                    f"count({each} for {each} in {text} if {each}.{name} == {noun})"
                )

    def _of_map(self, table: Candidate, depth: int) -> Iterator[Candidate]:
        keys = [it.text for it in self.nouns if it.kind == table.kind.keys][:_MOST_NOUNS]
        keys += self._members(table.kind.keys)
        for entry in self._try(*(f"{table.text}[{key}]" for key in keys)):
            yield from self._facts(entry, depth + 1)
        if table.kind.items.is_number:
            yield from self._try(f"sum({table.text})")

    def _of_spaces(self, text: str, one: str) -> Iterator[Candidate]:
        def counting(*tests: str) -> list[Candidate]:
            return self._try(*(f"count({one} for {one} in {text} if {test})" for test in tests))

        yield from self._try(f"count({text})")
        for name, symbol in self.scope.layer.visible(fields_of(SPACE)).items():
            kind, field = self.scope.checker.pieces.field(symbol).kind, f"{one}.{name}"
            if kind == PLAYER:
                yield from counting(f"{field} == player", f"{field} == none")
                yield from counting(f"{field} in {self.rivals}")
                if self.has_teams:
                    yield from counting(f"{field} in {_PARTNERS}")
            elif kind == YES_NO:
                yield from counting(field)
            elif kind.is_number:
                yield from self._try(f"sum({field} for {one} in {text})")

    # ---- Formulas

    def _calls(self, name: str, symbol: Symbol) -> Iterator[Candidate]:
        parameters = self.scope.checker.routines.signature(symbol).parameters
        has_rival = len(parameters) == 1 or sum(it.kind == PLAYER for it in self.given) > 1
        arguments = self.given if has_rival else [*self.given, *self._try(_NEXT)]
        ways = [
            sorted(
                (it.text for it in arguments if it.kind == parameter.kind),
                key=lambda text: text != parameter.name,
            )[:_MOST_NOUNS]
            for parameter in parameters
        ]
        different = (way for way in product(*ways) if len({*way}) == len(way))
        for way in islice(different, _MOST_CALLS):
            yield from self._try(f"{name}({', '.join(way)})" if way else name)

    def _is_yours(self, feature: Candidate) -> bool:
        """Whether it goes only by the seat, and by its state or a formula of it alone."""

        def is_of_seat(node: tree.Node) -> bool:
            match node:
                case tree.Call(_, name, [tree.Argument(value=tree.Name(text="player"))]):
                    return name.text in self.symbols
            return isinstance(node, tree.Attribute) and node.owner.span.text == "player"

        return feature.variables == self.you.variables and any(map(is_of_seat, feature.nodes))

    def _against_rivals(self, yours: Candidate) -> Iterator[Candidate]:
        """The same figure for the best of the others, and how far ahead of that the seat is."""
        if any(isinstance(node, tree.Comprehension) for node in yours.nodes):
            return  # a loop in a loop is slow to play, and hard to read
        text = f"max({_for_seat(yours, self.other)} for {self.other} in {self.rivals})"
        for best in self._try(_for_seat(yours, _NEXT) if self.ruleset.is_for_two else text):
            yield best
            yield from self._less(yours, best)
        if self.has_teams:
            yield from self._for_teams(yours)

    def _for_teams(self, yours: Candidate) -> Iterator[Candidate]:
        """The same figure added up over the partners, the whole team and everyone else."""

        def total(among: str) -> list[Candidate]:
            return self._try(f"sum({_for_seat(yours, self.other)} for {self.other} in {among})")

        ours = total(f"seats if {self.other}.team == player.team")
        rivals = total(f"seats if {self.other}.team != player.team")
        yield from [*total(_PARTNERS), *ours]
        for one, other in product(ours, rivals):
            yield from self._less(one, other)

    def _less(self, one: Candidate, other: Candidate) -> list[Candidate]:
        found = self._try(f"{one.text} - {other.text}")
        return [it._replace(terms=(one.text, other.text)) for it in found]

    def features(self, prompt: typed.Expression) -> list[Candidate]:
        """Finds them all: the plainest first, and those that the prompt names before the rest."""
        found = [fact for it in [*self.nouns, *self.table] for fact in self._facts(it)]
        for name, symbol in self.symbols.items():
            is_formula = symbol.sort in FORMULAS and name not in self.scope.locals
            if is_formula and _may_vary(self.scope, symbol):
                found += [fact for it in self._calls(name, symbol) for fact in self._facts(it, 1)]
            elif symbol.sort == "grid":
                found += self._of_spaces(name, free_name(self.scope, "space", "each"))
        built_in = self._try("round", "rounds_left", "phase", "players")
        found += [fact for it in built_in for fact in self._facts(it)]
        numbers = [it for it in {it.text: it for it in found}.values() if it.kind.is_number]
        yours = [it for it in numbers if self._is_yours(it)]
        named = {_source(part) for part in typed.walk(prompt)} - {None}
        prompted = [it for it in numbers if _source(it.value) in named or it in self.given]
        del prompted[_MOST_PROMPTED:]
        own_state = [it for it in yours if isinstance(it.value, typed.Read)]
        found += [feature for it in yours for feature in self._against_rivals(it)]
        for one, other in [*product(own_state, prompted), *combinations(prompted, 2)]:
            if one.kind == other.kind and one is not other:
                found += self._less(one, other)
                if other in self.given:
                    found += self._try(f"{one.text} + {other.text}")
        first = {it.text for it in [*prompted, *own_state]}
        return sorted(
            {it.text: it for it in found}.values(),
            key=lambda it: (it.text not in first, _obscurity(it, self.ruleset)),
        )


def _for_seat(feature: Candidate, seat: str) -> str:
    return re.sub(r"\bplayer\b", seat, feature.text)


def _may_vary(scope: Scope, symbol: Symbol) -> bool:
    routine = scope.checker.routines.signature(symbol)
    called = typed.reached(routine.parts)
    parts = typed.walk(*routine.parts, *(part for each in called for part in each.parts))
    return any(isinstance(part, typed.Read | typed.Local) for part in parts)


def _obscurity(feature: Candidate, ruleset: typed.Ruleset) -> int:
    """Counts the names and signs to be read. The seat and a loop's own name come free."""
    nodes = feature.nodes
    free = {"player", *(node.name.text for node in nodes if isinstance(node, tree.Clause))}
    names = [it.span.text for it in nodes if isinstance(it, tree.Name | tree.Usual)]
    indirect = ("current", "usual") if ruleset.is_for_two else ("current", "usual", "left_of")
    called = {part.target for part in typed.walk(feature.value) if isinstance(part, typed.Call)}
    return (
        sum(name not in free for name in names)
        + sum(isinstance(node, tree.Operation) for node in nodes)
        + _COST_IF_INDIRECT * sum(name in indirect for name in names)
        + (0 if called.isdisjoint(ruleset.only_for_bots) else _COST_IF_FOR_BOTS)
    )


def _source(part: typed.Part) -> object:
    """The formula or the state that it is, if it is just that."""
    while (
        isinstance(part, typed.Op)
        and len(part.arguments) == 1
        and part.span == part.arguments[0].span
    ):
        part = part.arguments[0]
    if isinstance(part, typed.Call):
        return part.target
    return part.field if isinstance(part, typed.Read) else None
