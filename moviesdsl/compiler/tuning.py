"""Makes a function quicker, for games that no one watches: folds constants and inlines calls.

It blurs which line a fault is on, so a game that fails is played again, watched, for its message.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar

from moviesdsl.checker import builtins
from moviesdsl.checker import typed as t
from moviesdsl.compiler.folding import VARIES, Folder
from moviesdsl.compiler.survey import Survey, is_hidden

P = TypeVar("P", bound=t.Part)
_LARGEST_FORMULA = 30  # nodes
_LARGEST_RULE = 200
_DEEPEST_RULE = 8
_SAME_EVERY_TIME = {
    *(
        "+",
        "-",
        "*",
        "/",
        "mod",
        "negate",
        "abs",
        "min",
        "max",
        "store",
        "bounded",
        "if",
        "and",
        "or",
        "not",
    ),
    *("==", "!=", "<", "<=", ">", ">=", "in", "count", "list", "append", "remove", "entry", "fire"),
    *("space", "space_at", "neighbours", "connected", "face_number", "number_of"),
}
_SMALL_BOARD = 100
_QUICK_KEYS = ("player", "space", "choice", "face")


class Tuner:
    def __init__(self, survey: Survey, ruleset: t.Ruleset) -> None:
        self.never_set = _never_set(ruleset)
        self._cards = {field.kind.items for field in ruleset.state if field.cards is not None}
        self._is_small = ruleset.rows * ruleset.columns <= _SMALL_BOARD
        self.survey, self._folder = survey, Folder()
        self._bodies: dict[t.Function, list[t.Statement]] = {}
        self._remembered: dict[t.Function, bool] = {}

    def body(self, function: t.Function) -> list[t.Statement]:
        if function not in self._bodies:
            self._bodies[function] = self.statements(function.body)
        return self._bodies[function]

    def is_remembered(self, function: t.Function) -> bool:
        """Whether to keep its answers until the board changes: it scans that, and reads no more.

        What is on the spaces changes far less often than it is counted and searched.
        """
        if function not in self._remembered:
            called = [function, *map(self.survey.weaver.function, t.reached(function.parts))]
            parts = list(t.walk(*(part for each in called for part in each.parts)))
            self._remembered[function] = (
                function in self.survey.weaver.formulas
                and all(parameter.kind.family in _QUICK_KEYS for parameter in function.parameters)
                and any(_is_the_board(part) for part in t.walk(*function.parts))
                and all(map(_depends_only_on_the_board, parts))
                and not any(map(self._compares_records, parts))
            )
        return self._remembered[function]

    def _compares_records(self, part: t.Part) -> bool:
        """That reads their parts, which may change while the board stays as it was."""
        if not (isinstance(part, t.Op) and part.name in ("==", "!=", "in", "remove")):
            return False
        kinds = [argument.kind for argument in part.arguments]
        while any(kind.item for kind in kinds):
            kinds = [kind.item or kind for kind in kinds]
        return all(kind.family == "record" and kind not in self._cards for kind in kinds)

    # ---- Statements

    def statements(self, statements: list[t.Statement]) -> list[t.Statement]:
        tuned: list[t.Statement] = []
        for statement in statements:
            tuned += self._statement(statement)
            if tuned and isinstance(tuned[-1], t.Return):
                break
        return tuned

    def _statement(self, statement: t.Statement) -> list[t.Statement]:
        match statement:
            case t.Say():
                return []
            case t.Assign(target=t.Read(field=field)) if field in self.never_set:
                return []
            case t.If():
                return self._if(statement)
            case t.For():
                return [
                    replace(
                        statement,
                        among=self.value(statement.among),
                        body=self.statements(statement.body),
                    )
                ]
            case t.While():
                return [
                    replace(
                        statement,
                        condition=self.value(statement.condition),
                        body=self.statements(statement.body),
                    )
                ]
        statement = _rebuilt(statement, self.value)
        call = (
            statement.action if isinstance(statement, t.Do) else getattr(statement, "value", None)
        )
        if not isinstance(call, t.Call) or (inlined := self._inlined(call)) is None:
            return [statement]
        result = self.survey.weaver.function(call.target).result
        if result and isinstance(statement, t.Assign | t.Return):
            return [*inlined, replace(statement, value=t.Local(call.span, call.kind, result))]
        return [*inlined, t.Return(call.span)] if isinstance(statement, t.Return) else inlined

    def _if(self, statement: t.If) -> list[t.Statement]:
        branches, otherwise = [], statement.otherwise
        for branch in statement.branches:
            condition = self.value(branch.condition)
            if not isinstance(condition, t.Const):
                branches.append(t.Branch(condition, self.statements(branch.body)))
            elif condition.value:
                otherwise = branch.body
                break
        otherwise = self.statements(otherwise)
        return [t.If(statement.span, branches, otherwise)] if branches else otherwise

    def _may_inline(self, function: t.Function) -> bool:
        return not (self.survey.is_in_a_circle(function) or self.is_remembered(function))

    def _inlined(self, call: t.Call) -> list[t.Statement] | None:
        """A callee's variables are its own, and it is not recursive, so they need no new names."""
        function = self.survey.weaver.function(call.target)
        body = _without_stops(self.body(function)) if self._may_inline(function) else None
        parts = list(t.walk(*body or []))
        changed = {
            p.target.variable
            for p in parts
            if isinstance(p, t.Assign) and isinstance(p.target, t.Local)
        }
        if (
            body is None
            or len(parts) > _LARGEST_RULE
            or _depth(body) > _DEEPEST_RULE
            or any(isinstance(part, t.For | t.While | t.Return) for part in parts)
            or changed & set(function.parameters)
        ):
            return None
        given = dict(zip(function.parameters, call.arguments, strict=True))
        plain = {
            name: value
            for name, value in given.items()
            if _is_plain(value) and name is not function.result
        }
        # An argument may itself run this rule, and so use the very variables that hold the others.
        if len(given) - len(plain) > 1:
            return None
        start = {name: value for name, value in given.items() if name not in plain}
        if function.result and function.result not in given:
            start[function.result] = t.Const(
                call.span, function.result.kind, function.result.kind.blank
            )
        return [
            *(
                t.Assign(call.span, t.Local(call.span, name.kind, name), value)
                for name, value in start.items()
            ),
            *(_substituted(statement, plain) for statement in body),
        ]

    # ---- Expressions

    def value(self, part: Any) -> Any:
        if (
            isinstance(part, t.Read)
            and part.field in self.never_set
            and (part.owner is None or isinstance(part.owner, t.Local))
        ):
            return t.Const(part.span, part.kind, part.kind.blank)
        if isinstance(part, t.Op) and part.name == "connected" and (flood := self._flood(part)):
            return flood
        written, part = part, _rebuilt(part, self.value)
        if _counts_a_secret(part) and not _counts_a_secret(written):
            return written  # a strategy may count a secret only where it names it
        if (
            isinstance(part, t.Op)
            and part.name == "each_once"
            and self._has_no_repeats(part.arguments[0])
        ):
            return part.arguments[0]
        if isinstance(part, t.Call) and all(map(_is_plain, part.arguments)):
            function = self.survey.weaver.function(part.target)
            body = self.body(function) if self._may_inline(function) else []
            formula = replace(function, body=body).formula
            if (
                formula
                and function in self.survey.weaver.formulas
                and sum(1 for _ in t.walk(formula)) <= _LARGEST_FORMULA
            ):
                return _substituted(
                    formula, dict(zip(function.parameters, part.arguments, strict=True))
                )
        if (
            not isinstance(part, t.Op)
            or not part.arguments
            or not isinstance(first := part.arguments[0], t.Const)
        ):
            return part
        if part.name in ("and", "or"):
            return part.arguments[1] if first.value == (part.name == "and") else first
        if part.name == "if":
            return part.arguments[1 if first.value else 2]
        is_constant = all(isinstance(argument, t.Const) for argument in part.arguments)
        folded = self._folder.value(part, {}) if is_constant else VARIES
        return part if folded is VARIES else t.Const(part.span, part.kind, folded)

    def _flood(self, connected: t.Op) -> t.Expression | None:
        """For what connects among the spaces that pass a test, test only those reached."""
        start, among, corners = connected.arguments
        function = self.survey.weaver.function(among.target) if isinstance(among, t.Call) else None
        loop, corners = function.formula if function else among, self.value(corners)
        if not (
            self._is_small
            and function
            and isinstance(among, t.Call)
            and isinstance(corners, t.Const)
            and isinstance(loop, t.Loop)
            and _is_a_filter(loop)
            and _is_the_board(loop.clauses[0].among)
        ):
            return None
        # A strategy must give up at any secret that it has not seen, whether reached or not.
        if self.survey.is_in_a_circle(function) or self.survey.reads_secrets(function):
            return None
        first = t.Local(start.span, start.kind, t.Variable("start", start.kind))
        flood = replace(loop, verb="flood", item=first, key=corners)
        search = t.Function.giving("connected", [first.variable, *function.parameters], flood)
        return t.Call(
            connected.span,
            connected.kind,
            search,
            [self.value(each) for each in (start, *among.arguments)],
        )

    def _has_no_repeats(self, items: t.Expression) -> bool:
        if isinstance(items, t.Call):
            function = self.survey.weaver.function(items.target)
            return not self.survey.is_in_a_circle(function) and bool(
                function.formula and self._has_no_repeats(function.formula)
            )
        if isinstance(items, t.Loop):
            return _is_a_filter(items) and self._has_no_repeats(items.clauses[0].among)
        if isinstance(items, t.Const):
            return items.kind.items.family == "choice"
        return isinstance(items, t.Read) and items.field.span is None


def lifted(loop: t.Loop) -> tuple[list[t.Statement], t.Loop]:
    """Take out of a loop what is the same on every pass, and cannot go wrong."""
    if any(
        isinstance(p, t.Ask)
        or (isinstance(p, t.Call) and getattr(p.target, "sort", "rule") == "rule")
        or (isinstance(p, t.Op) and p.name == "draw")
        for p in t.walk(loop)
    ):
        return [], loop
    before: list[t.Statement] = []

    def is_fixed(part: t.Part) -> bool:
        if isinstance(part, t.Op):
            return part.name in ("==", "!=", "not", "number_of") and all(
                map(is_fixed, part.arguments)
            )
        return isinstance(part, t.Const) or (
            isinstance(part, t.Read) and part.owner is None and not is_hidden(part.field)
        )

    def lift(part: Any) -> Any:
        if (
            isinstance(part, t.Const)
            or not is_fixed(part)
            or any(part is c.among for c in loop.clauses)
        ):
            return part if isinstance(part, t.Loop) and part is not loop else _rebuilt(part, lift)
        local = t.Local(part.span, part.kind, t.Variable("same", part.kind))
        before.append(t.Assign(part.span, local, part))
        return local

    return before, lift(loop)


def _is_a_filter(loop: t.Loop) -> bool:
    is_itself = isinstance(loop.item, t.Local) and loop.item.variable is loop.clauses[0].variable
    return loop.verb == "list" and len(loop.clauses) == 1 and is_itself


def _never_set(ruleset: t.Ruleset) -> set[t.Field]:
    """Many games never put anyone out, or name who is next, and need not keep checking."""
    functions = [phase.turn for phase in ruleset.phases] + [f for f, _ in ruleset.snippets.values()]
    functions += [hook.function for routine in ruleset.routines for hook in routine.hooks]
    functions += [routine.body for routine in ruleset.routines if routine.body]
    changed = {
        part.target.field
        for function in functions
        for part in t.walk(*function.body)
        if isinstance(part, t.Assign)
        and isinstance(part.target, t.Read)
        and not (isinstance(part.value, t.Const) and not part.value.value)
    }
    return {builtins.STATE["player", "out"], builtins.STATE["table", "next_player"]} - changed


def _is_plain(value: t.Expression) -> bool:
    return isinstance(value, t.Const | t.Local)


def _counts_a_secret(part: t.Part) -> bool:
    counted = part.arguments[0] if isinstance(part, t.Op) and part.name == "count" else None
    return isinstance(counted, t.Read) and is_hidden(counted.field)


def _is_the_board(part: t.Part) -> bool:
    return isinstance(part, t.Read) and part.field is builtins.BOARD


def _depends_only_on_the_board(part: t.Part) -> bool:
    if isinstance(part, t.Read):
        is_printed = part.field.owner == "record" and bool(part.field.fixed)
        return part.field.owner == "space" or _is_the_board(part) or is_printed
    if isinstance(part, t.Op):
        return part.name in _SAME_EVERY_TIME
    return not isinstance(part, t.Make | t.Ask)


def _rebuilt(part: P, change: Any) -> P:
    """A copy with `change` applied to each of its parts."""
    if isinstance(part, t.Const | t.Local):
        return part
    changes: dict[str, Any] = {}
    for name, value in vars(part).items():
        if isinstance(value, t.Part):
            changes[name] = change(value)
        elif type(value) is list:
            changes[name] = [change(item) for item in value]
        elif type(value) is dict:
            changes[name] = {key: change(item) for key, item in value.items()}
    return replace(part, **changes)


def _substituted(part: Any, values: dict[t.Variable, t.Expression]) -> Any:
    if isinstance(part, t.Local):
        return values.get(part.variable, part)
    return _rebuilt(part, lambda inner: _substituted(inner, values))


def _without_stops(body: list[t.Statement]) -> list[t.Statement]:
    """`if c: stop`, then the rest, becomes `if c: ... else:` the rest."""
    for place, statement in enumerate(body):
        if _is_stop(statement):
            return body[:place]
        if isinstance(statement, t.If) and all(
            b.body and _is_stop(b.body[-1]) for b in statement.branches
        ):
            branches = [
                t.Branch(branch.condition, branch.body[:-1]) for branch in statement.branches
            ]
            rest = _without_stops(statement.otherwise + body[place + 1 :])
            return [*body[:place], t.If(statement.span, branches, rest)]
    return body


def _is_stop(statement: t.Statement) -> bool:
    return isinstance(statement, t.Return) and statement.value is None


def _depth(body: list[t.Statement]) -> int:
    blocks = [
        b
        for s in body
        if isinstance(s, t.If)
        for b in (*(each.body for each in s.branches), s.otherwise)
    ]
    return 1 + max(map(_depth, blocks), default=0)
