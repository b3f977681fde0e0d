"""Expressions that a strategy may use.

They are guessed at freely, and the checker says which will do.
"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from moviesdsl.common.diagnostics import Mistake, Report, Source
from moviesdsl.common.kinds import Kind
from moviesdsl.language.checker import typed
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.linker.symbols import NAMES
from moviesdsl.language.syntax import tree
from moviesdsl.language.syntax.parser import parse_expression

_OPPOSITES = {"==": "!=", "in": "not in"}


class Candidate(NamedTuple):
    text: str
    value: typed.Expression
    terms: tuple[str, ...] = ()  # of a difference: the first, less the second

    @property
    def kind(self) -> Kind:
        return self.value.kind

    @property
    def variables(self) -> list[typed.Variable]:
        return free_variables(self.value)

    @property
    def nodes(self) -> list[tree.Node]:
        return list(tree.walk(parsed(self.text)))

    @property
    def opposite(self) -> str:
        """The text of a condition that holds where this one does not."""
        match parsed(self.text):
            case tree.Operation(_, sign, [one, other]) if sign in _OPPOSITES:
                return f"{one.span.text} {_OPPOSITES[sign]} {other.span.text}"
        return f"not {self.text}"


def free_variables(value: typed.Expression) -> list[typed.Variable]:
    """The variables from outside it that an expression reads."""
    parts = list(typed.walk(value))
    own = {part.variable for part in parts if isinstance(part, typed.Clause)}
    read = (part.variable for part in parts if isinstance(part, typed.Local))
    return [each for each in dict.fromkeys(read) if each not in own]


@lru_cache(maxsize=4096)
def parsed(text: str) -> tree.Node:
    """The tree of an expression, which is `Broken` if the text has a mistake in it."""
    report, span = Report(), Source("a feature", text).whole()
    with suppress(Mistake, IndexError):
        node = parse_expression(span, report)
        if not report.errors:
            return node
    return tree.Broken(span)


def checked(scope: Scope, text: str) -> Candidate | None:
    """Checks an expression. None if it has a mistake in it, or would draw a warning."""
    if isinstance(node := parsed(text), tree.Broken):
        return None
    checker, report = scope.checker, scope.checker.report
    checker.report = Report()
    try:
        value = checker.expression(scope, node, None)
        is_sound = not checker.report.diagnostics and value.kind.family != "unknown"
        return Candidate(text, value) if is_sound else None
    except (Mistake, IndexError):
        return None
    finally:
        checker.report = report


def free_name(scope: Scope, *wanted: str) -> str:
    """The first of these names that hides nothing, or else the last with a number."""
    taken = {*scope.locals, *scope.offered, *scope.layer.visible(NAMES), "result"}
    ideas = chain(wanted, (f"{wanted[-1]}{number}" for number in count(2)))
    return next(name for name in ideas if name not in taken and not checked(scope, name))
