"""Finds, before play, what may rest on a secret: only that has to be followed in play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from moviesdsl.common.kinds import Kind
from moviesdsl.engine.lower.hooks import Callee, Hooks
from moviesdsl.language.checker import typed as t

# These do not look at their first argument.
_DO_NOT_LOOK = ("count", "draw", "seen", "all_cards", "refill", "reveal", "peek", "hide")
_CHANCE = ("roll", "roll_total", "random", "shuffled", "draw")
_WRAPPING = ("store", "face_number", "list", "append")  # these keep their arguments whole
_A_SECRET, _SHOWN_AS, _KEPT_SECRET, _AN_EVENT = "a secret", "shown as", "kept secret", "an event"
# A record can go by many names, so a change to one is put down to all of its kind.
Keeper = t.Variable | Kind
_Node = Keeper | Callee | t.Op | str
_Effect = Kind | t.Question | str  # a record that is changed, a question, or anything in a log


class SecretBranch(NamedTuple):
    """An expression that may rest on a secret, and decides what is run next."""

    records: list[Kind]  # those that it decides whether to change
    picks_arguments: bool = False  # several of its ways lead to the same question
    is_eventful: bool = False  # it decides whether something is asked, rolled or said


def is_hidden(field: t.Field) -> bool:
    """What is left in a deck would give away what has been dealt face down."""
    return field.is_secret or field.cards is not None


def keeper_of(target: t.Local | t.Read) -> Keeper | None:
    """What takes on the sources of whatever is put here. State has no need to."""
    if isinstance(target, t.Local):
        return target.variable
    return target.owner.kind if target.owner and target.field.owner == "record" else None


def locals_set_in(part: t.Part) -> list[t.Variable]:
    targets = [each.target for each in t.walk(part) if isinstance(each, t.Assign)]
    return list(dict.fromkeys(each.variable for each in targets if isinstance(each, t.Local)))


def is_chance(part: t.Part) -> bool:
    return isinstance(part, t.Op) and part.name in _CHANCE


def unwrapped(value: t.Expression) -> list[t.Expression]:
    if isinstance(value, t.Op) and value.name in _WRAPPING:
        return [inner for each in value.arguments for inner in unwrapped(each)]
    return [value]


def outcomes_in(value: t.Expression) -> list[t.Variable]:
    """The locals that it holds whole, of those that began as a roll, a draw or a pick."""
    held = [each.variable for each in unwrapped(value) if isinstance(each, t.Local)]
    return [it for it in held if it.origin and any(map(is_chance, unwrapped(it.origin)))]


def may_stop(part: t.Part) -> bool:
    return any(isinstance(each, t.Return) for each in t.walk(part))


def _ways_of(part: t.Part) -> list[list[t.Part]]:
    if isinstance(part, t.If):
        return [[*body] for body in part.blocks]
    is_choice = isinstance(part, t.Op) and part.name == "if"
    return [[way] for way in t.parts_of(part)[1:]] if is_choice else [[part]]


def _is_announced(choice: t.If) -> bool:
    """Whether each way says something different to all, so that which was taken is no secret."""
    said = [
        tuple(each.text.span.text for each in way if isinstance(each, t.Say) and not each.audience)
        for way in _ways_of(choice)
    ]
    return len(set(said)) == len(said)


def tests_of(part: t.Part) -> list[t.Expression]:
    match part:
        case t.If() if not _is_announced(part):
            return [branch.condition for branch in part.branches]
        case t.For():
            return [part.among]
        case t.While():
            return [part.condition]
        case t.Op(name="if" | "and" | "or"):
            return part.arguments[:1]
        case t.Op(name="text"):  # these decide which `shown as` lines are run, and on what
            return [each for each in part.arguments if each.kind.item or each.kind.identity]
        case t.Loop():
            tests = [test for c in part.clauses for test in (c.among, c.condition) if test]
            return tests + ([part.item] if part.verb in ("any", "all") else [])
    return []


def _outside(part: t.Part, whole: list[t.Part]) -> Iterator[t.Part]:
    inside = set(t.walk(part))
    return (each for each in t.walk(*whole) if each not in inside)


class Flows:
    def __init__(self, ruleset: t.Ruleset, hooks: Hooks) -> None:
        self.tests: dict[t.Expression, SecretBranch] = {}
        self.choices: set[t.Part] = set()  # the statements and expressions that have such tests
        self.records: list[Kind] = []  # the kinds that a secret may be put in
        self._hooks, self._into = hooks, dict[_Node, list[_Node]]()
        self._fields = {record.kind: record.fields for record in ruleset.records}
        self._met: set[Callee] = set()
        self._tainted: set[_Node] = set()
        self._candidates: list[tuple[t.Part | None, t.Expression, SecretBranch]] = []
        self._doings: dict[Callee, set[_Effect | Callee]] = {}
        self._inside: dict[Kind, list[Kind]] = {}
        if any(map(is_hidden, ruleset.state)) or any(q.is_secret for q in ruleset.questions):
            self._connect(ruleset)
            self._spread()

    def may_rest_on_secret(self, *values: t.Expression) -> bool:
        return bool(self._tainted) and not self._tainted.isdisjoint(self.origins(*values))

    def is_veiled(self, chance: t.Op) -> bool:
        """Whether its outcome may end up in a secret, and so must be kept like one."""
        return chance in self._tainted

    def has_shadow(self, keeper: _Node | None) -> bool:
        return keeper in self._tainted

    def records_in(self, kind: Kind) -> list[Kind]:
        if kind not in self._inside:
            found = [kind]
            for each in found:
                parts = [each.item, *(field.kind for field in self._fields.get(each, ()))]
                found += [part for part in dict.fromkeys(parts) if part and part not in found]
            self._inside[kind] = [each for each in found if each in self._fields]
        return self._inside[kind]

    # ---- What flows where

    def _connect(self, ruleset: t.Ruleset) -> None:
        roots: list[Callee | None] = [*self._hooks.entries]
        roots += [each for phase in ruleset.phases for each in (phase.turn, phase.condition)]
        roots += [ending.condition for ending in ruleset.endings]
        roots += [field.starting for field in ruleset.state]
        for record in ruleset.records:
            roots += [record.shown, *(field.starting for field in record.fields if field.start)]
            if record.shown:
                self._into.setdefault(record.shown, []).append(_SHOWN_AS)
        for root in filter(None, roots):
            self._function(root)
        for question in ruleset.questions:
            tests = [limit for blank in question.blanks for limit in blank.limits.values()]
            tests += [each.condition for each in question.requirements]
            self._candidates += [(None, test, SecretBranch([])) for test in tests]
            reasons = [each.objection for each in question.requirements]
            self._parts([*question.lines.values(), *tests, *reasons])

    def _spread(self) -> None:
        waiting: list[_Node] = [_A_SECRET, *self._chance_kept_secret()]
        while waiting:
            self._tainted.add(node := waiting.pop())
            waiting += self._into.pop(node, [])
        self.records = list(filter(self.has_shadow, self._fields))
        for choice, test, effects in self._candidates:
            if self.may_rest_on_secret(test):
                self.tests[test] = effects
                self.choices.update([choice] if choice else [])

    def _chance_kept_secret(self) -> list[_Node]:
        origins: dict[_Node, list[_Node]] = {}
        for origin, targets in self._into.items():
            for target in targets:
                origins.setdefault(target, []).append(origin)
        found: list[_Node] = [_KEPT_SECRET]
        for node in found:
            found += origins.pop(node, [])
        return [node for node in found if isinstance(node, t.Op)]

    def origins(self, *parts: t.Part) -> set[_Node]:
        found, waiting = set[_Node](), list(parts)
        while waiting:
            part = waiting.pop()
            inside = t.parts_of(part)
            if isinstance(part, t.Op) and is_chance(part):
                found.add(part)
            if isinstance(part, t.Local):
                found.update((part.variable, *self.records_in(part.variable.kind)))
            elif isinstance(part, t.Read) and is_hidden(part.field):
                found.add(_A_SECRET)
            elif isinstance(part, t.Call):
                found.add(self._hooks.callee(part.target))
            elif isinstance(part, t.Make):
                left = [field for field in part.record.fields if field not in part.values]
                found.update(field.starting for field in left if field.start)
            elif isinstance(part, t.Ask):  # any other answer is given in the open
                found.update([_A_SECRET] if part.question.is_secret else [])
                continue
            elif isinstance(part, t.Op) and part.name == "text":
                found.update([_SHOWN_AS] if tests_of(part) else [])
            elif isinstance(part, t.Op) and part.name in _DO_NOT_LOOK:
                if isinstance(inside[0], t.Read):
                    inside[:1] = t.parts_of(inside[0])
            waiting += inside
        return found

    def _flow(self, targets: Iterable[_Node | None], *parts: t.Part) -> None:
        if real := [target for target in targets if target]:
            for origin in self.origins(*parts):
                self._into.setdefault(origin, []).extend(real)

    def _keep(self, place: t.Expression, *values: t.Part) -> None:
        if isinstance(place, t.Read) and place.field.is_secret:
            self._flow([_KEPT_SECRET], *values)

    def _function(self, function: Callee) -> None:
        if function in self._met:
            return
        self._met.add(function)
        # Its own variables are left out: a caller accounts for the arguments that it passes.
        for origin in self.origins(*function.parts):
            if not isinstance(origin, t.Variable):
                self._into.setdefault(origin, []).append(function)
        if isinstance(function, t.Routine) and function.modifiers:
            self._flow([function.running], *function.parts)
            conditions = [each.condition for each in function.modifiers if each.condition]
            self._candidates += [(None, condition, SecretBranch([])) for condition in conditions]
        self._parts(function.parts)

    def _parts(self, parts: list[t.Part]) -> None:
        for part in t.walk(*parts):
            if isinstance(part, t.Assign):
                self._flow([keeper_of(part.target)], part.value, *t.parts_of(part.target))
                self._keep(part.target, part.value, *t.parts_of(part.target))
            elif isinstance(part, t.Op) and part.name in ("put on", "put under"):
                self._keep(part.arguments[1], part.arguments[0])
            elif isinstance(part, t.Clause | t.For):
                self._flow([part.variable], part.among)
            elif isinstance(part, t.Call | t.Ask):
                callee = self._hooks.callee(part.target) if isinstance(part, t.Call) else None
                taker = part.question if isinstance(part, t.Ask) else callee
                assert taker
                for parameter, argument in zip(taker.parameters, part.arguments, strict=True):
                    self._flow([parameter], argument)
                if callee:
                    self._function(callee)
            if tests := tests_of(part):
                self._choice(part, tests, parts)

    # ---- What a test decides

    def _choice(self, choice: t.Part, tests: list[t.Expression], function: list[t.Part]) -> None:
        """Has whatever a choice may have changed tell of its tests, whichever way it went."""
        ways = [self._effects(t.walk(*way)) for way in _ways_of(choice)]
        if may_stop(choice):
            ways.append(self._effects(_outside(choice, function)))
        effects = Counter(effect for way in ways for effect in way)
        records = [kind for kind in self._fields if kind in effects]
        is_same_question = any(isinstance(e, t.Question) and n > 1 for e, n in effects.items())
        self._flow([*locals_set_in(choice), *records], *tests)
        decided = SecretBranch(records, is_same_question, _AN_EVENT in effects)
        self._candidates += [(choice, test, decided) for test in tests]

    def _done_by(self, parts: Iterable[t.Part]) -> set[_Effect | Callee]:
        found = set[_Effect | Callee]()
        for part in parts:
            if isinstance(part, t.Ask | t.Say) or is_chance(part):
                found.add(_AN_EVENT)
            if isinstance(part, t.Ask):
                found.add(part.question)
            elif isinstance(part, t.Call) and part.may_act:
                found.add(self._hooks.callee(part.target))
            elif isinstance(part, t.Assign) and isinstance(kind := keeper_of(part.target), Kind):
                found.add(kind)
        return found

    def _effects(self, parts: Iterable[t.Part]) -> set[_Effect]:
        """Finds the effects of these, and of all the rules that they lead to."""
        found = self._done_by(parts)
        waiting = list(found)
        while waiting:
            if isinstance(callee := waiting.pop(), Callee):
                if callee not in self._doings:
                    self._doings[callee] = self._done_by(t.walk(*callee.parts))
                waiting += self._doings[callee] - found
                found |= self._doings[callee]
        return {each for each in found if isinstance(each, _Effect)}
