"""Expressions that a strategy may use, each with its meaning in words.

They are guessed at freely, and the checker says which will do.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from moviesdsl.common.diagnostics import Mistake, Report, Source
from moviesdsl.common.kinds import Kind
from moviesdsl.language.checker import typed
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.linker.symbols import NAMES
from moviesdsl.language.syntax import tree
from moviesdsl.language.syntax.parser import parse_expression

YOU = "you"


class Candidate(NamedTuple):
    text: str
    words: str  # for a condition, a clause
    value: typed.Expression
    opposite: tuple[str, str] = ("", "")  # a condition's text and words where it does not hold
    terms: tuple[Candidate, ...] = ()  # of a difference: the first, less the second

    @property
    def kind(self) -> Kind:
        return self.value.kind

    @property
    def variables(self) -> list[typed.Variable]:
        """Those from outside that it reads."""
        parts = list(typed.walk(self.value))
        own = {part.variable for part in parts if isinstance(part, typed.Clause)}
        read = (part.variable for part in parts if isinstance(part, typed.Local))
        return [each for each in dict.fromkeys(read) if each not in own]

    def its(self, words: str) -> str:
        return f"your {words}" if self.words == YOU else f"{self.words}'s {words}"


def spoken(name: str) -> str:
    return name.replace("_", " ")


@lru_cache(maxsize=4096)
def _parsed(text: str) -> tree.Node | None:
    report = Report()
    node = parse_expression(Source("a feature", text).whole(), report)
    return None if report.errors else node


def checked(scope: Scope, text: str, words: str = "") -> Candidate | None:
    """None if it has a mistake in it, or would draw a warning."""
    checker, report = scope.checker, scope.checker.report
    checker.report = Report()
    try:
        node = _parsed(text)
        value = checker.expression(scope, node, None) if node else None
        is_sound = value and not checker.report.diagnostics and value.kind.family != "unknown"
        return Candidate(text, words or f"`{text}`", value) if value and is_sound else None
    except (Mistake, IndexError):
        return None
    finally:
        checker.report = report


def free_name(scope: Scope, *wanted: str) -> str:
    """One that hides nothing."""
    taken = {*scope.locals, *scope.offered, *scope.layer.visible(NAMES), "result"}

    def ideas() -> Iterator[str]:
        yield from wanted
        yield from (f"{wanted[-1]}{number}" for number in count(2))

    return next(name for name in ideas() if name not in taken and not checked(scope, name))
