"""The voice in which `prose.py` gives advice: to one seat, as "you"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from moviesdsl.common.amounts import PER_CENT
from moviesdsl.common.kinds import UNKNOWN, Kind
from moviesdsl.language.checker import typed
from moviesdsl.language.checker.names import fields_of
from moviesdsl.language.linker.link import Linked
from moviesdsl.language.linker.symbols import FORMULAS
from moviesdsl.language.prose import FUNCTIONS, Prose, symbol_named, words_of
from moviesdsl.language.syntax import tree as t

_ROLES = {
    "player": "you",
    "usual": "the usual answer",
    "left_of(player)": "the next player",
    "others(player)": "your rivals",
    "others(player) - partners(player)": "your rivals",
    "partners(player)": "your partners",
    "first(partners(player))": "your partner",
}
# Whose a figure is, by its function, the seats that it goes over, and how their team is tested.
_GROUPS = {
    ("max", "your rivals", ""): "the top rival",
    ("sum", "your partners", ""): "your partners",
    ("sum", "the players", "=="): "your team",
    ("sum", "the players", "!="): "your rivals",
}
_POSSESSIVES = {
    "you": "your",
    "it": "its",
    "that player": "their",
    "your partners": "your partners'",
    "your rivals": "your rivals' total",
}
_NONE_OR_NOT = {
    "player": ("no one", "someone"),
    "space": ("nowhere", "somewhere"),
    "record": ("nothing", "something"),
}
_TIMES = {">=": "at least", "<": "less than", "==": "just"}
# A name that is no noun, read as one; a long chain of owners; or two things that are both "it".
_HARD_TO_FOLLOW = re.compile(
    r"(\b(the|your|its)|'s) (how|what|which|who|when|on|in|at|to|by|is|has|can|get|num)\b"
    r"|(\b(the|your|its)|'s) (most|least|best|worst|max|min)($| plus| is| for)"
    r"|'s( [\w ]+'s){2}|\bit and it\b"
)
_AFTER_YOU = {"is": "are", "was": "were", "has": "have"}


class SecondPerson(Prose):
    """Speaks to the seat that a strategy answers for, so that `player.cash` is "your cash".

    `values` are the checked forms of what it will read, which tell it the kind of each part.
    """

    def __init__(
        self, linked: Linked, ruleset: typed.Ruleset, values: list[typed.Expression]
    ) -> None:
        super().__init__(linked, linked.layers[-1], ruleset.currency)
        parts = (part for part in typed.walk(*values) if isinstance(part, typed.Expression))
        self._kinds = {part.span.text: part.kind for part in parts}
        self.standing_for = {**_ROLES, self.board: "the spaces"}
        self._possessives = dict(_POSSESSIVES)
        if ruleset.is_for_two:
            self._possessives["the next player"] = "your rival's"

    @contextmanager
    def calling(self, words: dict[str, str]) -> Iterator[None]:
        """Reads these expressions as these words for a while."""
        before, self.standing_for = self.standing_for, self.standing_for | words
        yield
        self.standing_for = before

    def _kind_of(self, node: t.Node) -> Kind:
        return self._kinds.get(node.span.text, UNKNOWN)

    def which(self, clause: str) -> str:
        """Makes a clause about "it" fit to follow a noun."""
        return re.sub(
            "^where it ", "that ", re.sub("^where (its|their) ", "whose ", f"where {clause}")
        )

    def can_be_followed(self, node: t.Node) -> bool:
        return not any(map(_HARD_TO_FOLLOW.search, self.of(node).split(" minus ")))

    def being(self, subject: t.Node, what: str) -> str:
        return f"{self.of(subject)} {self._verb('is', subject)} {what}"

    def of(self, node: t.Node, inside: int = 0) -> str:
        match node := self._as_state(node):
            case _ if node.span.text in self.standing_for:
                return self.standing_for[node.span.text]
            case t.Operation(_, "+", [t.Operation(_, "if", [_, amount, _]), t.Number(value=0)]):
                return self.of(amount, inside)  # how an amount that may be `none` is made a number
            case t.Operation(_, "%", [t.Number(value=share)]):
                return self.currency.percentage(round(share * PER_CENT))
            case t.Operation(_, "==" | "!=" as sign, [subject, t.Constant(value=None)]):
                if words := _NONE_OR_NOT.get(self._kind_of(subject).family):
                    return self.being(subject, words[sign == "!="])
            case t.Operation(_, "and", [t.Operation(_, ">=", low), t.Operation(_, "<", high)]):
                if low[0] == high[0]:
                    ends = f"at least {self.of(low[1])} but less than {self.of(high[1])}"
                    return self.being(low[0], ends)
        return super().of(node, inside)

    def condition(self, node: t.Node, inside: int = 0, holds: bool = True) -> str:
        if said := self._whether(node):
            return said if holds else f"it is not so that {said}"
        match node:
            case t.Operation(_, sign, [counted, t.Number(value=times)]) if holds and sign in _TIMES:
                if repeat := self._repeat(counted):
                    often = {1: "once", 2: "twice"}.get(int(times), f"{times} times")
                    return f"{repeat[0]} comes up {_TIMES[sign]} {often} among {repeat[1]}"
        clause = super().condition(self._as_state(node), inside, holds)
        return re.sub(r"^you (is|was|has)\b", lambda verb: f"you {_AFTER_YOU[verb[1]]}", clause)

    def _repeat(self, node: t.Node) -> tuple[str, str] | None:
        """If it counts how often a thing is in a list, gives words for both."""
        match node:
            case t.Call(
                _, t.Name(text="count"), [t.Argument(value=t.Comprehension(clauses=[each]))]
            ):
                match each.condition:
                    case t.Operation(_, "==", [t.Name(text=name), thing]) if name == each.name.text:
                        return self.of(thing), self.of(each.among)
        return None

    def _whether(self, node: t.Node) -> str | None:
        """The rules' own sentence for a condition, if it has one that will serve."""
        name = node.name if isinstance(node, t.Attribute | t.Call) else node
        symbol = symbol_named(self.layer, name.span.text)
        if isinstance(node, t.Attribute):
            fields = self.layer.visible(fields_of(self._kind_of(node.owner)))
            symbol = fields.get(node.name.text)
        notes = getattr(symbol.in_force.node, "notes", []) if symbol else []
        said = re.fullmatch(r'Whether ([^"{}.;:]+)\.', notes[0].text.plain) if notes else None
        return said[1] if said else None

    def _as_state(self, node: t.Node) -> t.Node:
        """Makes a formula of one thing read as state: `cards_of(player)` is "your cards"."""
        match node:
            case t.Call(_, name, [t.Argument(value=owner)]) if self._sort_of(name) in FORMULAS:
                noun = re.sub("_(of|in)$", "", name.text)
                return t.Attribute(node.span, owner, t.Name(name.span, noun))
        return node

    def _verb(self, verb: str, subject: t.Node) -> str:
        match subject:
            case t.Call(arguments=[t.Argument(value=t.Comprehension(item=item, clauses=[clause]))]):
                subject = item if self._kind_of(clause.name).family == "player" else subject
        return super()._verb(verb, self._as_state(subject))

    def _proper(self, name: str) -> str | None:
        """A choice keeps its name, since the sentence stands beside the line that it explains."""
        return super()._proper(name) and words_of(name)

    def _belonging(self, node: t.Attribute) -> str:
        owner = self.of(node.owner, 9)
        whose = self._possessives.get(owner, f"{owner}'s")
        return f"{whose} {words_of(node.name.text)}"

    def _call(self, node: t.Call) -> str:
        name, given = node.name.text, [argument.value for argument in node.arguments]
        if repeat := self._repeat(node):
            return "the number of times that {} comes up among {}".format(*repeat)
        match given:
            case [t.Comprehension(item=item, clauses=[clause])]:
                return self._over(name, item, clause) or super()._call(node)
            case [things] if name == "count":
                return self._number_of(things)
        return super()._call(node)

    def _number_of(self, things: t.Node) -> str:
        words, is_owned = self.of(things), isinstance(self._as_state(things), t.Attribute)
        item = self._kind_of(things).item
        noun = item and (words_of(item.name) if item.name else item.family)
        if is_owned and noun and noun.isalpha() and not re.search(r"s( \w+ed| given)?$", words):
            return f"the number of {noun}{'es' if noun.endswith(('s', 'x')) else 's'} in {words}"
        return f"the number of {words if is_owned else words.removeprefix('the ')}"

    def _over(self, function: str, item: t.Node, clause: t.Clause) -> str | None:
        """Words a count, a total or an extreme without the name that its loop gives each item."""
        among, test = self.of(clause.among), clause.condition
        if group := _GROUPS.get((function, among, getattr(test, "operator", ""))):
            with self.calling({clause.name.text: group}):
                return self.of(item)
        if function == "count" and test:
            counted = self._number_of(clause.among)
            match test:
                case t.Operation(_, "==", [t.Attribute(name=state), t.Constant(value=None)]):
                    return f"{counted} with no {words_of(state.text)}"
            with self.calling({clause.name.text: "it"}):
                return f"{counted} {self.which(self.condition(test))}"
        if function in FUNCTIONS and isinstance(item, t.Attribute) and not test:
            figure = FUNCTIONS[function].removesuffix(" of {}")
            return f"{figure} {words_of(item.name.text)} of {among}"
        return None
