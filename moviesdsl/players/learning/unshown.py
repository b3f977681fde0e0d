"""The parameters of a question that its seat may not have been shown.

A strategy sees them all, so a line that goes by one says that a person may be unable to follow it.
Whatever is in doubt counts as not shown.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence, Sized
from functools import lru_cache

from moviesdsl.common.kinds import PLAYER, Kind
from moviesdsl.engine.lower.hooks import Callee, Hooks
from moviesdsl.engine.lower.secret_analysis import (
    Flows,
    keeper_of,
    locals_set_in,
    may_stop,
    tests_of,
    unwrapped,
)
from moviesdsl.language.checker import typed as t

_WORKED_OUT, _TOLD_TO_ALL = "from what all have seen", "told to all"
# Each variable that is sure to be known, with how: one of those, or the seat that it was told to.
_Known = set[tuple[t.Variable, t.Variable | str]]
_Taker = t.Function | t.Question


def unshown(ruleset: t.Ruleset, question: t.Question) -> list[t.Variable]:
    """Those that may rest on a secret or on chance, and are not in the prompt, offered or told."""
    sight, (seat, *rest) = _sight(ruleset), question.parameters
    known, printed = sight.on_entry.get(question, set()), sight.printed(question.lines["prompt"])
    offered = [blank.limits["among"] for blank in question.blanks if "among" in blank.limits]
    lists = (it for it in t.walk(*offered) if isinstance(it, t.Local) and it.kind.family == "list")
    printed |= {each.variable for each in lists}
    return [each for each in rest if each not in printed and (each, seat) not in known]


def _without(known: _Known, changed: Sequence[t.Variable]) -> _Known:
    return {pair for pair in known if not any(each in changed for each in pair)}


def _variables(value: t.Expression) -> list[t.Variable]:
    return [each.variable for each in unwrapped(value) if isinstance(each, t.Local)]


class _Sight:
    """Goes through the rules in the order that they run, until it finds no more to doubt."""

    def __init__(self, ruleset: t.Ruleset) -> None:
        self._hooks = Hooks(ruleset.routines)
        self._flows = Flows(ruleset, self._hooks)
        self._cards = {field.kind.items for field in ruleset.state if field.cards is not None}
        self._gambles: dict[Callee, bool] = {}
        self._veiled: set[Kind] = set()  # records that something unshown is put in
        self._led: set[_Taker] = set()  # something unshown may decide whether these are reached
        self._given: dict[t.Variable, set[Hashable]] = {}  # each way that a parameter is passed
        roots = [phase.turn for phase in ruleset.phases]
        self.on_entry: dict[_Taker, _Known] = {
            root: {(each, _WORKED_OUT) for each in root.parameters}
            for root in [*roots, *map(self._hooks.callee, ruleset.lifecycle.values())]
            if isinstance(root, t.Function)
        }
        before = None
        while before != (now := self._progress()):
            before = now
            for taker, known in list(self.on_entry.items()):
                if isinstance(taker, t.Function):
                    self._block(taker.body, set(known), taker in self._led)

    def _progress(self) -> list[int]:
        sets: list[Sized] = [self._veiled, self._led]
        sets += [*self._given.values(), *self.on_entry.values()]
        return [len(each) for each in sets]

    def printed(self, text: t.Expression) -> set[t.Variable]:
        """A record may print only some of its parts. A card's name tells the rest."""
        match text:
            case t.Local() if self._cards.issuperset(self._flows.records_in(text.kind)):
                return {text.variable}
            case t.Op(name="text" | "store" | "face_number" | "list"):
                return {each for part in text.arguments for each in self.printed(part)}
            case t.Op(name="plural" | "counted" | "join"):
                return self.printed(text.arguments[0])
            case t.Op(name="if"):
                return self.printed(text.arguments[1]) & self.printed(text.arguments[2])
        return set()

    def _may_gamble(self, callee: Callee) -> bool:
        if callee not in self._gambles:
            found: list[object] = [callee]
            for each in found:
                if isinstance(each, Callee):
                    found += [it for it in self._flows.origins(*each.parts) if it not in found]
            self._gambles[callee] = any(isinstance(each, t.Op) for each in found)
        return self._gambles[callee]

    def _is_shown(
        self, value: t.Expression, known: _Known, seats: Sequence[t.Variable] = ()
    ) -> bool:
        """To everyone, or else to the seat that those stand for."""
        own = [*seats, *(it.variable for it in t.walk(value) if isinstance(it, t.Clause))]
        for origin in self._flows.origins(value):
            if isinstance(origin, t.Variable):
                is_shown = origin in own or any(
                    (origin, it) in known for it in (_WORKED_OUT, *seats)
                )
            elif isinstance(origin, t.Op) or self._flows.has_shadow(origin):
                is_shown = False
            elif isinstance(origin, Callee):
                is_shown = not self._may_gamble(origin)
            else:
                is_shown = origin not in self._veiled
            if not is_shown:
                return False
        return True

    def _is_blind(self, part: t.Part, known: _Known) -> bool:
        """Whether something unshown decides which way it goes."""
        return not all(self._is_shown(test, known) for test in tests_of(part))

    def _block(self, body: list[t.Statement], known: _Known, is_led: bool) -> _Known:
        for statement in body:
            if isinstance(statement, t.If | t.For | t.While):
                after = self._choice(statement, known, is_led)
                is_led |= may_stop(statement) and self._is_blind(statement, known & after)
                known = after
                continue
            self._calls_in(statement, known, is_led)
            if isinstance(statement, t.Say):
                audience = statement.audience
                ways = _variables(audience) if audience else [_WORKED_OUT, _TOLD_TO_ALL]
                known = known | {(it, how) for it in self.printed(statement.text) for how in ways}
            elif isinstance(statement, t.Assign):
                keeper, is_shown = (
                    keeper_of(statement.target),
                    self._is_shown(statement.value, known),
                )
                if isinstance(keeper, t.Variable):
                    known = _without(known, [keeper])
                    if is_shown:
                        known.add((keeper, _WORKED_OUT))
                elif keeper and (is_led or not is_shown):
                    self._veiled.add(keeper)
        return known

    def _choice(self, choice: t.If | t.For | t.While, known: _Known, is_led: bool) -> _Known:
        """What it may have changed tells of its tests, whichever way it went."""
        if isinstance(choice, t.If):
            tests = [branch.condition for branch in choice.branches]
            ways = [*(branch.body for branch in choice.branches), choice.otherwise]
        else:
            tests, ways = tests_of(choice), [choice.body, []]
        while True:
            is_blind, inside = self._is_blind(choice, known), set(known)
            if isinstance(choice, t.For) and not is_blind:
                inside.add((choice.variable, _WORKED_OUT))
            for test in tests:
                self._calls_in(test, known, is_led or is_blind)
            after = set.intersection(
                *(self._block(way, inside, is_led or is_blind) for way in ways)
            )
            if is_blind:
                after = _without(after, locals_set_in(choice))
            if isinstance(choice, t.If) or after >= known:
                return after
            known = known & after  # for the next time round

    def _calls_in(self, whole: t.Part, known: _Known, is_led: bool) -> None:
        for part in t.walk(whole):
            if isinstance(part, t.Clause) and self._is_shown(part.among, known):
                known = known | {(part.variable, _WORKED_OUT)}
            elif isinstance(part, t.Ask):
                self._enter(part.question, part.arguments, known, is_led)
            elif isinstance(part, t.Call):
                if isinstance(callee := self._hooks.callee(part.target), t.Function):
                    self._enter(callee, part.arguments, known, is_led)
            elif isinstance(part, t.Op):
                is_led = is_led or self._is_blind(part, known)

    def _enter(
        self, taker: _Taker, arguments: list[t.Expression], known: _Known, is_led: bool
    ) -> None:
        passed, found = list(zip(taker.parameters, arguments, strict=True)), _Known()
        for parameter, argument in passed:
            read = [it.variable for it in t.walk(argument) if isinstance(it, t.Local)]
            given = self._given.setdefault(parameter, set())
            given.add(read[0] if isinstance(argument, t.Local) else (argument.span.text, *read))
            # In `if x > 2: bet(1) else: bet(2)`, even a plain number tells of `x`.
            is_picked = is_led and len(given) > 1
            told = {how for it, how in known if isinstance(argument, t.Local) and it is read[0]}
            if _TOLD_TO_ALL in told:
                found.add((parameter, _TOLD_TO_ALL))
            if _TOLD_TO_ALL in told or (not is_picked and self._is_shown(argument, known)):
                found.add((parameter, _WORKED_OUT))
                found.update((parameter, seat) for seat in taker.parameters)
            for seat, who in passed:
                if isinstance(who, t.Local) and who.kind == PLAYER:
                    is_told = who.variable in told
                    if is_told or (
                        not is_picked and self._is_shown(argument, known, [who.variable])
                    ):
                        found.add((parameter, seat))
        self.on_entry[taker] = self.on_entry.get(taker, found) & found
        if is_led:
            self._led.add(taker)


_sight = lru_cache(maxsize=1)(_Sight)
