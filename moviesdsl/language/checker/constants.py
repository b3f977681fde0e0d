"""Works out, before play, what a deck or a track is made from."""

from __future__ import annotations

import operator
from collections.abc import Callable

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Label, Mistake, mistake
from moviesdsl.common.kinds import UNKNOWN
from moviesdsl.language.checker.scope import Checking
from moviesdsl.language.checker.typed import Call, Const, Expression, Local, Op, Routine, Variable

_SUMS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "negate": operator.neg,
    "store": int,
}
Known = dict[Variable, Const]


def constant(checker: Checking, value: Expression, known: Known) -> Const:
    """Works out a value before play. That of a list is a list of its items' values."""
    if value.kind == UNKNOWN or value.kind.item == UNKNOWN:
        raise Mistake()
    match value:
        case Const() if not value.kind.exact:
            return value
        case Local() if value.variable in known:
            return known[value.variable]
        case Call(target=Routine(parameters=[]) as routine):
            if formula := checker.routines.formula_before_play(routine, value.span):
                return Const(value.span, value.kind, constant(checker, formula, {}).value)
        case Op(name=name) if name in (*_SUMS, "list", "to", "append"):
            parts = [constant(checker, each, known).value for each in value.arguments]
            return Const(value.span, value.kind, _worked_out(value, parts))
    cure = "Write a list, a range such as `1 to 9`, a choice, or a setting that is one of those."
    raise mistake(value.span, "This must be known before the game starts.", cure)


def _worked_out(op: Op, parts: list[object]) -> object:
    match op.name, parts:
        case "list", _:
            return parts
        case "append", [list() as items, list() as more]:
            return items + more
        case "to", [int() as first, int() as last] if last - first < limits.LIST_ITEMS:
            return list(range(first, last + 1))
        case name, _ if name in _SUMS and abs(found := _SUMS[name](*parts)) <= limits.NUMBER:
            return found
    raise mistake(op.span, "This is too large.", f"A list holds {limits.LIST_ITEMS:,} items.")


def refuse_modifiers(checker: Checking) -> None:
    for routine, use in checker.routines.used_before_play.items():
        for modifier in routine.modifiers[:1]:
            checker.report.error(
                modifier.span,
                f"`{routine.name}` is needed before the game starts, so a modifier is too late.",
                f"Replace it under `{routine.sort}s:` instead.",
                Label(use, "It is needed here."),
            )
