"""Warns where a fraction is rounded down sooner than its author is likely to expect."""

from __future__ import annotations

from fractions import Fraction

from moviesdsl.language.checker.coercion import unstored
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.typed import Const, Expression, Loop, Op


def warn_if_rounded(scope: Scope, value: Expression) -> None:
    """Warns if a value that is about to be stored is a known fraction."""
    if isinstance(value, Const) and isinstance(value.value, Fraction):
        scope.checker.report.warn(
            value.span,
            f"Only whole numbers are kept, so this becomes {value.value // 1}.",
            f"Keep it as a percentage, `{float(value.value * 100):.4g}%`, and use that with `of`.",
        )


def warn_if_items_rounded(scope: Scope, value: Expression, *verbs: str) -> None:
    """Warns of a fraction in a written-out list that is given to one of these `verbs`."""
    if not (isinstance(value, Loop) and value.verb in verbs):
        return
    among = value.clauses[0].among
    if not (isinstance(among, Op) and among.name == "list" and len(among.arguments) > 1):
        return
    for item in among.arguments:
        given = unstored(item)
        if given.kind.exact and not isinstance(given, Const):
            exact = "add the items with `+`" if value.verb == "sum" else "remove the `[` and `]`"
            scope.checker.report.warn(
                given.span,
                f"A list holds whole numbers, so this is rounded down before `{value.verb}`.",
                f"To keep the fractions, {exact}.\n"
                "If each is meant to be rounded, give the list a name of its own first.",
            )
            return
