"""Finds what has to be so for play to come to a question or a cost.

Of the conditions on the way there, it keeps those that can be tested from outside the rules: those
that change nothing, and need no more than the player and the space concerned.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from moviesdsl.common.diagnostics import Span
from moviesdsl.common.kinds import PLAYER, SPACE, YES_NO, Word
from moviesdsl.engine.lower.secret_analysis import is_chance, unwrapped
from moviesdsl.language.checker import builtins
from moviesdsl.language.checker import typed as t

_MOST_ROUTES = 64  # beyond these, it claims nothing
_Keys = tuple[t.Variable | None, t.Variable | None]  # what stands for the player, and the space
_Tests = tuple[t.Expression, ...]


class Guard(NamedTuple):
    holds: t.Function  # takes a player and a space
    span: Span
    is_constant: bool


class Route(NamedTuple):
    phase: Word | None = None
    is_for_current: bool = False
    guards: tuple[Guard, ...] = ()
    span: Span | None = None


class _Site(NamedTuple):
    function: t.Function
    use: t.Ask | t.Call
    tests: _Tests


class Reach:
    def __init__(self, ruleset: t.Ruleset) -> None:
        self._phases = {phase.turn: phase.word for phase in ruleset.phases}
        self._rules: dict[t.Function, t.Routine] = {}
        self._sites: dict[object, list[_Site]] = {}
        self._found: dict[tuple[object, tuple[int | None, ...]], list[Route]] = {}
        conditions: dict[t.Function, t.Expression | None] = dict.fromkeys(self._phases)
        for rule in (each for each in ruleset.routines if each.sort == "rule" and each.body):
            own = {rule.body: None} if rule.body else {}
            bodies = own | {hook.function: hook.condition for hook in rule.hooks}
            self._rules |= dict.fromkeys(bodies, rule)
            conditions |= bodies
        for function, condition in conditions.items():
            tests = _split(condition, True) if condition else ()
            uses = [*(_uses(condition, ()) if condition else ()), *_block(function.body, tests)]
            for use, before in uses:
                target = use.question if isinstance(use, t.Ask) else use.target
                self._sites.setdefault(target, []).append(_Site(function, use, before))
        self._in_play = [
            it for it in conditions if self._rules.get(it) != ruleset.lifecycle["setup"]
        ]

    def routes_to(self, target: t.Question | t.Routine) -> list[Route]:
        """Lists them, or nothing if no rule or phase has it in so many words."""
        kinds = [each.kind for each in target.parameters]
        player = kinds.index(PLAYER) if PLAYER in kinds else None
        has_space = SPACE in kinds and isinstance(target, t.Routine)
        return self._routes(target, (player, kinds.index(SPACE) if has_space else None))

    def _routes(self, target: object, places: tuple[int | None, ...]) -> list[Route]:
        if (target, places) not in self._found:
            self._found[target, places] = []  # a rule that calls itself adds no way in
            routes = [r for site in self._sites.get(target, ()) for r in self._by(site, places)]
            self._found[target, places] = routes if len(routes) <= _MOST_ROUTES else [Route()]
        return self._found[target, places]

    def _by(self, site: _Site, places: tuple[int | None, ...]) -> list[Route]:
        function, use, tests = site
        player, space = (None if at is None else use.arguments[at] for at in places)
        keys = _variable(player), _variable(space)
        if isinstance(use, t.Ask) and use.question.is_inline and use.question.has_options:
            tests += tuple(use.question.blanks[0].limits.values())  # there is something to pick
        guards = tuple(filter(None, (_guard(function, keys, test) for test in tests)))
        is_for_current = isinstance(player, t.Read) and player.field is _CURRENT
        if rule := self._rules.get(function):
            taken = function.parameters[: len(rule.parameters)]
            places = tuple(taken.index(key) if key in taken else None for key in keys)
            outer = self._routes(rule, places) if rule in self._sites else [Route()]
        else:
            outer = [Route(self._phases[function], keys[0] in function.parameters)]
        return [
            Route(it.phase, it.is_for_current or is_for_current, it.guards + guards, use.span)
            for it in outer
        ]

    def spent_by(self, question: t.Question) -> list[t.Field]:
        """Lists the players' state that decides whether it is asked, and goes only one way."""
        parts = [
            part for it in self.routes_to(question) for g in it.guards for part in g.holds.body
        ]
        needed = dict.fromkeys(read.field for read in _reads(*parts) if read.field.span)
        return [it for it in needed if it.owner == "player" and self._is_one_way(it)]

    def _is_one_way(self, field: t.Field) -> bool:
        ways = {
            _way_of(part)
            for function in self._in_play
            for part in t.walk(*function.body)
            if isinstance(part, t.Assign) and getattr(part.target, "field", None) is field
        }
        return len(ways) == 1 and None not in ways


_CURRENT = builtins.STATE["table", "current"]


def _variable(value: t.Expression | None) -> t.Variable | None:
    return value.variable if isinstance(value, t.Local) else None


def _way_of(change: t.Assign) -> object:
    """Gives the yes or no that it sets, or the sign of what it adds. None for any other change."""
    value = unwrapped(change.value)[0]
    if isinstance(value, t.Const) and value.kind == YES_NO:
        return value.value
    if isinstance(value, t.Op) and value.name in ("+", "-"):
        was, step = value.arguments
        is_itself = getattr(was, "field", None) is getattr(change.target, "field", None)
        return value.name if is_itself and isinstance(step, t.Const) else None
    return None


def _reads(*parts: t.Part) -> list[t.Read]:
    inside = [part for callee in t.reached([*parts]) for part in callee.parts]
    return [each for each in t.walk(*parts, *inside) if isinstance(each, t.Read)]


# ---- The tests on the way to each call, within one function


def _split(test: t.Expression, holds: bool) -> _Tests:
    """Gives the separate things that are so, if the test comes out this way."""
    if isinstance(test, t.Op) and test.name == ("and" if holds else "or"):
        return tuple(each for part in test.arguments for each in _split(part, holds))
    if isinstance(test, t.Op) and test.name == "not":
        return _split(test.arguments[0], not holds)
    return (test if holds else t.Op(test.span, YES_NO, "not", [test]),)


def _uses(part: t.Part, tests: _Tests) -> Iterator[tuple[t.Ask | t.Call, _Tests]]:
    if isinstance(part, t.Ask | t.Call):
        yield part, tests
    inside = t.parts_of(part)
    ways: list[_Tests] = [()] * len(inside)
    if isinstance(part, t.Op) and part.name in ("and", "or", "if"):
        ways[1] = _split(part.arguments[0], part.name != "or")
        ways[2:] = [_split(part.arguments[0], False)] * len(ways[2:])
    for each, more in zip(inside, ways, strict=True):
        yield from _uses(each, tests + more)


def _block(body: list[t.Statement], tests: _Tests) -> Iterator[tuple[t.Ask | t.Call, _Tests]]:
    for statement in body:
        if isinstance(statement, t.If):
            failed = tests
            for branch in statement.branches:
                yield from _uses(branch.condition, failed)
                yield from _block(branch.body, failed + _split(branch.condition, True))
                failed += _split(branch.condition, False)
            yield from _block(statement.otherwise, failed)
            if all(it.body and isinstance(it.body[-1], t.Return) for it in statement.branches):
                tests = failed
        elif isinstance(statement, t.While):
            yield from _uses(statement.condition, tests)
            yield from _block(statement.body, tests + _split(statement.condition, True))
        elif isinstance(statement, t.For):
            yield from _uses(statement.among, tests)
            yield from _block(statement.body, tests)
        else:
            yield from _uses(statement, tests)


# ---- A test as a function of its own


def _guard(function: t.Function, keys: _Keys, test: t.Expression) -> Guard | None:
    """Gives the test with the `let` lines that it needs; None if it cannot stand alone."""
    changes = [it for it in t.walk(*function.body) if isinstance(it, t.Assign)]
    times = Counter(_variable(it.target) for it in changes)
    lets = {it.target.variable: it for it in changes if isinstance(it.target, t.Local)}
    needed: list[t.Assign] = []
    values, has_keys = [test], False
    for value in values:
        parts = list(t.walk(value))
        if any(map(_acts, parts)):
            return None
        own = {part.variable for part in parts if isinstance(part, t.Clause)}
        for variable in (it.variable for it in parts if isinstance(it, t.Local)):
            has_keys |= variable in keys
            if variable in keys or variable in own or lets.get(variable) in needed:
                continue
            if times[variable] != 1 or variable in function.parameters or variable.kind.exact:
                return None
            needed.append(lets[variable])
            values.append(lets[variable].value)
    body: list[t.Statement] = [*sorted(needed, key=changes.index), t.Return(test.span, test)]
    taken = [
        key or t.Variable("unused", kind) for key, kind in zip(keys, (PLAYER, SPACE), strict=True)
    ]
    is_named = isinstance(test, t.Call) and isinstance(test.target, t.Routine)
    span = test.target.span if isinstance(test, t.Call) and is_named else test.span
    is_constant = not (has_keys or _reads(*body))
    holds = t.Function("guard", test.span, taken, body, t.Variable("result", test.kind))
    return Guard(holds, span, is_constant)


def _acts(part: t.Part) -> bool:
    return isinstance(part, t.Ask) or is_chance(part) or (isinstance(part, t.Call) and part.may_act)
