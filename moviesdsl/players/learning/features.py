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
from moviesdsl.players.learning.candidates import YOU, Candidate, checked, free_name, spoken
from moviesdsl.players.learning.singled_out import name_in_words, singled_out

_MOST_MEMBERS = 8
_MOST_CALLS = 4  # of one formula
_DEEPEST = 2
_PARTNERS = "partners(player)"
_PLACES = ("player", "space", "record")


class Finder:
    def __init__(self, scope: Scope, named: list[Candidate]) -> None:
        """`named` are the locals that may be looked at. The first is the seat."""
        self.scope, self.ruleset, self.you = scope, scope.checker.ruleset, named[0]
        self.each = free_name(scope, "each", "one")
        self.other = free_name(scope, "other", "rival", "someone")
        self.near = free_name(scope, "near", "beside")
        self.symbols = scope.layer.visible(NAMES)
        parts = [part for it in named if it.kind.family == "record" for part in self._fields(it)]
        self.given = [*named, *parts]
        self.table = [
            thing
            for name, symbol in self.symbols.items()
            if symbol.sort == "state" and name not in scope.locals
            for thing in self._as_named(name, f"the {spoken(name)}", symbol)
        ]
        for name in (name for name, symbol in self.symbols.items() if symbol.sort == "deck"):
            self.table += self._try(f"{name}.top", f"the top card of the {spoken(name)}")
        self.table += self._try("direction", "the direction") if self.ruleset.directions else []
        self.nouns = [*self.given, *self._try("current", "the current player")]
        self.has_teams = bool(self.ruleset.seating.teams) and bool(checked(scope, _PARTNERS))
        self.nouns += [it for it in self.table if it.kind.family in (*_PLACES, "choice")]

    @property
    def _rivals(self) -> str:
        return f"(others(player) - {_PARTNERS})" if self.has_teams else "others(player)"

    def _try(self, text: str, words: str, *opposite: str) -> list[Candidate]:
        thing = checked(self.scope, text, words)
        if thing and opposite:
            thing = thing._replace(opposite=(opposite[0], opposite[1]))
        return [thing] if thing else []

    def _as_named(self, text: str, words: str, symbol: Symbol | None) -> list[Candidate]:
        """A condition is put as the rules' own sentence puts it, if it has one that will serve."""
        found = self._try(text, words)
        if not found or found[0].kind != YES_NO:
            return found
        notes = getattr(symbol.in_force.node, "notes", []) if symbol else []
        said = re.fullmatch(r'Whether ([^"{}.;:]+)\.', notes[0].text.plain) if notes else None
        holds = said[1] if said else f"{words} is yes"
        fails = f"it is not so that {said[1]}" if said else f"{words} is no"
        return [found[0]._replace(words=holds, opposite=(f"not {text}", fails))]

    def _fields(self, thing: Candidate) -> list[Candidate]:
        symbols: dict[str, Symbol | None] = {**self.scope.layer.visible(fields_of(thing.kind))}
        place = ("number",) if self.ruleset.track else ("row", "column")
        symbols |= {"score": None} if thing.kind == PLAYER and self.ruleset.scoring else {}
        symbols |= dict.fromkeys(place) if thing.kind == SPACE else {}
        return [
            field
            for name, symbol in symbols.items()
            for field in self._as_named(f"{thing.text}.{name}", thing.its(spoken(name)), symbol)
        ]

    def _is(self, thing: Candidate, text: str, words: str) -> list[Candidate]:
        opposite = f"{thing.text} != {text}", f"{thing.words} is not {words}"
        return self._try(f"{thing.text} == {text}", f"{thing.words} is {words}", *opposite)

    def members(self, kind: Kind) -> list[str]:
        if kind == PHASE:
            return [phase.word.name for phase in self.ruleset.phases]
        return [word.name for word in self.ruleset.choices.get(kind, [])]

    # ---- What can be said of one thing

    def _facts(self, thing: Candidate, depth: int = 0) -> Iterator[Candidate]:
        kind = thing.kind
        alike = [it for it in self.nouns if it.kind == kind and it.text != thing.text]
        for name in singled_out(self.ruleset).get(kind, [])[:_MOST_MEMBERS]:
            yield from self._is(thing, name, name_in_words(name))
        if kind.is_number or kind in (YES_NO, FACE):
            yield thing
        elif kind.if_any:
            yield from self._is(thing, "none", "none")
            if kind.if_any.is_number:
                or_zero = f"({thing.text} if {thing.text} != none else 0) + 0"
                yield from self._try(or_zero, thing.words)
        elif kind.family == "list":
            yield from self._of_list(thing)
        elif kind.family == "map":
            yield from self._of_map(thing, depth)
        elif kind.family in ("choice", "phase"):
            for member in self.members(kind)[:_MOST_MEMBERS]:
                yield from self._is(thing, member, spoken(member))
            for noun in alike[:2]:
                yield from self._is(thing, noun.text, noun.words)
        elif kind.family in _PLACES:
            if thing is not self.you:
                yield from self._is(thing, "none", "no one" if kind == PLAYER else "nothing")
                for noun in alike[: 1 if kind == PLAYER else 2]:
                    yield from self._is(thing, noun.text, noun.words)
                if kind == PLAYER and self.has_teams:
                    yield from self._try(
                        f"{thing.text} in {_PARTNERS}",
                        f"{thing.words} is your partner",
                        f"{thing.text} not in {_PARTNERS}",
                        f"{thing.words} is not your partner",
                    )
            if depth < _DEEPEST:
                for field in self._fields(thing):
                    yield from self._facts(field, depth + 1)
            if kind == SPACE and not depth:
                yield from self._of_spaces(
                    f"neighbours({thing.text})", thing.its("neighbours"), self.near
                )

    def _of_list(self, things: Candidate) -> Iterator[Candidate]:
        text, words, item = things.text, things.words, things.kind.items
        yield from self._try(f"count({text})", f"the number of {words.removeprefix('the ')}")
        for noun in [it for it in self.nouns if it.kind == item and text != "players"][:3]:
            it_is = "you are" if noun is self.you else f"{noun.words} is"
            opposite = f"{noun.text} not in {text}", f"{it_is} not among {words}"
            yield from self._try(f"{noun.text} in {text}", f"{it_is} among {words}", *opposite)
        verbs = (("sum", "total"), ("max", "highest"), ("min", "lowest"))
        for verb, said in verbs * (item.is_number or item == FACE):
            yield from self._try(f"{verb}({text})", f"the {said} of {words}")
        for name in self.scope.layer.visible(fields_of(item)) if item.family == "record" else ():
            each = f"{self.each}.{name} for {self.each} in {text}"
            for verb, said in verbs:
                yield from self._try(f"{verb}({each})", f"the {said} {spoken(name)} in {words}")
            for noun in [it for it in self.nouns if it.kind.family == "choice"][:3]:
                yield from self._try(
                    f"count({self.each} for {self.each} in {text} "
                    f"if {self.each}.{name} == {noun.text})",
                    f"the number of {words} with {noun.words}",
                )

    def _of_map(self, table: Candidate, depth: int) -> Iterator[Candidate]:
        keys = [(it.text, it.words) for it in self.nouns if it.kind == table.kind.keys][:3]
        keys += [(name, spoken(name)) for name in self.members(table.kind.keys)[:_MOST_MEMBERS]]
        for text, words in keys:
            for entry in self._as_named(
                f"{table.text}[{text}]", f"{table.words} for {words}", None
            ):
                yield from self._facts(entry, depth + 1)
        if table.kind.items.is_number:
            yield from self._try(f"sum({table.text})", f"the total of {table.words}")

    def _of_spaces(self, text: str, words: str, one: str) -> Iterator[Candidate]:
        def counting(test: str, said: str) -> list[Candidate]:
            counted = f"count({one} for {one} in {text} if {test})"
            return self._try(counted, f"the number of {words} {said}")

        yield from self._try(f"count({text})", f"the number of {words}")
        for name, symbol in self.scope.layer.visible(fields_of(SPACE)).items():
            kind, field = self.scope.checker.pieces.field(symbol).kind, f"{one}.{name}"
            if kind == PLAYER:
                whose = f"whose {spoken(name)} is"
                yield from counting(f"{field} == player", f"{whose} you")
                yield from counting(f"{field} == none", f"with no {spoken(name)}")
                yield from counting(f"{field} in {self._rivals}", f"{whose} a rival")
                if self.has_teams:
                    yield from counting(f"{field} in {_PARTNERS}", f"{whose} a partner")
            elif kind == YES_NO:
                yield from counting(field, f"with {spoken(name)}")
            elif kind.is_number:
                total = f"sum({field} for {one} in {text})"
                yield from self._try(total, f"the total {spoken(name)} of {words}")

    # ---- Formulas

    def _calls(self, name: str, symbol: Symbol) -> Iterator[Candidate]:
        parameters = self.scope.checker.routines.signature(symbol).parameters
        has_rival = len(parameters) == 1 or sum(it.kind == PLAYER for it in self.given) > 1
        rival = [] if has_rival else self._try("left_of(player)", "the next player")
        ways = [
            sorted(
                (it for it in [*self.given, *rival] if it.kind == parameter.kind),
                key=lambda it: it.text != parameter.name,
            )[:3]
            for parameter in parameters
        ]
        different = (way for way in product(*ways) if len({it.text for it in way}) == len(way))
        for way in islice(different, _MOST_CALLS):
            text = name + f"({', '.join(it.text for it in way)})" * bool(way)
            rest = [it.words for it in way if it is not self.you]
            whose = "your" if len(way) == 1 and not rest else "the"
            words = f"{whose} {spoken(re.sub('_(of|in)$', '', name))}"
            words = f"`{text}`" if len(rest) > 1 else " of ".join([words, *rest])
            yield from self._as_named(text, words, symbol)

    def _against_rivals(self, yours: Candidate) -> Iterator[Candidate]:
        """The same figure for the best of the others, and how far ahead of that the seat is."""
        is_for_two = self.ruleset.most == 2 and not self.ruleset.seating.house
        theirs = re.sub(r"\bplayer\b", "left_of(player)" if is_for_two else self.other, yours.text)
        text = theirs if is_for_two else f"max({theirs} for {self.other} in {self._rivals})"
        words = yours.words.replace("your ", "your rival's " if is_for_two else "the top rival's ")
        for best in self._try(text, words):
            yield best
            yield from self._less(yours, best)
        if self.has_teams:
            yield from self._for_teams(yours)

    def _for_teams(self, yours: Candidate) -> Iterator[Candidate]:
        """The same figure added up over the partners, the whole team and everyone else."""
        theirs = re.sub(r"\bplayer\b", self.other, yours.text)

        def total(among: str, whose: str) -> list[Candidate]:
            text = f"sum({theirs} for {self.other} in {among})"
            return self._try(text, yours.words.replace("your ", whose))

        ours = total(f"seats if {self.other}.team == player.team", "your team's ")
        rivals = total(f"seats if {self.other}.team != player.team", "your rivals' total ")
        yield from [*total(_PARTNERS, "your partners' "), *ours]
        for one, other in product(ours, rivals):
            yield from self._less(one, other)

    def _less(self, one: Candidate, other: Candidate) -> list[Candidate]:
        found = self._try(f"{one.text} - {other.text}", f"{one.words} less {other.words}")
        return [it._replace(terms=(one, other)) for it in found]

    def features(self, prompt: typed.Expression) -> list[Candidate]:
        """The plainest first, and those that the prompt names before the rest."""
        found = [fact for it in [*self.nouns, *self.table] for fact in self._facts(it)]
        for name, symbol in self.symbols.items():
            if (
                symbol.sort in FORMULAS
                and name not in self.scope.locals
                and _may_vary(self.scope, symbol)
            ):
                found += [fact for it in self._calls(name, symbol) for fact in self._facts(it, 1)]
            elif symbol.sort == "grid":
                found += self._of_spaces(name, "spaces", free_name(self.scope, "space", "each"))
        for text, words in (
            ("round", "the round"),
            ("rounds_left", "the number of rounds left"),
            ("phase", "the phase"),
            ("players", "players"),
        ):
            found += [fact for it in self._try(text, words) for fact in self._facts(it)]
        found = list({it.text: it for it in found}.values())
        numbers = [it for it in found if it.kind.is_number]
        yours = [it for it in numbers if it.variables == self.you.variables and "your " in it.words]
        named = {_source(part) for part in typed.walk(prompt)} - {None}
        prompted = [it for it in numbers if _source(it.value) in named or it in self.given][:5]
        own_state = [it for it in yours if isinstance(it.value, typed.Read)]
        found += [
            feature for it in yours if "each" not in it.text for feature in self._against_rivals(it)
        ]
        for one, other in [*product(own_state, prompted), *combinations(prompted, 2)]:
            if one.kind == other.kind and one is not other:
                found += self._less(one, other)
                if other in self.given:
                    words = f"{one.words} plus {other.words}"
                    found += self._try(f"{one.text} + {other.text}", words)
        first = {it.text for it in [*prompted, *own_state]}
        return sorted(
            {it.text: it for it in found}.values(),
            key=lambda it: (it.text not in first, _obscurity(it, self.ruleset)),
        )


def _may_vary(scope: Scope, symbol: Symbol) -> bool:
    routine = scope.checker.routines.signature(symbol)
    called = typed.reached(routine.parts)
    parts = typed.walk(*routine.parts, *(part for each in called for part in each.parts))
    return any(isinstance(part, typed.Read | typed.Local) for part in parts)


def _obscurity(feature: Candidate, ruleset: typed.Ruleset) -> int:
    """By its words, which say how it reads; and what only bots work out is no part of the game."""
    called = {part.target for part in typed.walk(feature.value) if isinstance(part, typed.Call)}
    is_for_bots = not called.isdisjoint(ruleset.only_for_bots)
    return (
        len(feature.words)
        + 10 * is_for_bots
        + 20 * len(re.findall(r"current|next player|usual", feature.words))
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


def local_things(scope: Scope, variables: list[typed.Variable]) -> list[Candidate]:
    things = []
    for variable in variables:
        name = variable.name
        words = {"player": YOU, "usual": "the usual answer"}.get(name, f"the {spoken(name)}")
        if thing := checked(scope, name, words):
            if thing.kind == YES_NO:
                opposite = f"not {name}", f"{words} is no"
                thing = thing._replace(words=f"{words} is yes", opposite=opposite)
            things.append(thing)
    return things
