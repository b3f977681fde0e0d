"""Comprehensions, and the functions that boil a list down to one thing."""

from __future__ import annotations

from dataclasses import replace

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Mistake, Span, mistake
from moviesdsl.common.fixes import write
from moviesdsl.common.kinds import NOTHING, NUMBER, TEXT, UNKNOWN, YES_NO, list_of, map_of
from moviesdsl.language.checker.coercion import (
    as_list,
    as_number,
    check_key,
    described,
    fit,
    stored,
)
from moviesdsl.language.checker.rounding import warn_if_items_rounded
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.typed import Clause, Const, Expression, Loop, Op, Variable
from moviesdsl.language.syntax import tree as t

RANKING = ("best", "worst", "ties", "sorted")


def enter_loop(scope: Scope, span: Span, *variables: Variable) -> Scope:
    if scope.loops >= limits.NESTED_LOOPS:
        raise mistake(
            span,
            f"Loops are nested here more deeply than the limit of {limits.NESTED_LOOPS}.",
            "Move the inner ones to a rule or value of their own.",
        )
    return replace(scope.inner(*variables), loops=scope.loops + 1)


def each_of(scope: Scope, name: t.Name, among: t.Node) -> tuple[Variable, Expression]:
    items = scope.check(among)
    try:
        items = as_list(items, "`for`")
    except Mistake as slip:
        scope.checker.report.caught(slip)
        items = Const(among.span, list_of(UNKNOWN), [])
    fixed = "It only stands for each item in turn. Make a copy to change with `let`."
    variable = Variable(name.text, items.kind.items, fixed, origin=items, span=name.span)
    scope.note(name, variable)
    return variable, items


def check_loop(scope: Scope, verb: str, node: t.Node, span: Span) -> Expression:
    """Checks a loop. `node` is a comprehension, or else a list to go through."""
    # Language 1 took a map that was made on the spot for a list, ranked by what are its keys.
    is_a_map = scope.checker.language > 1 and verb != "map" and getattr(node, "key", None)
    if isinstance(node, t.Comprehension) and not is_a_map:
        loop = _comprehension(scope, verb, node, span)
    else:
        among = scope.check(node)
        if verb == "count":
            return Op(span, NUMBER, "count", [as_list(among, "`count`")])
        loop = _over(verb, among, span)
    _finish(loop)
    warn_if_items_rounded(scope, loop, "sum")
    return loop


def _over(verb: str, among: Expression, span: Span) -> Loop:
    """Makes a loop over a list or map. A ranking gives a map's keys; all else, its values."""
    items = as_list(among, f"`{verb}`")
    if among.kind.family == "map" and verb not in RANKING:
        items = Op(among.span, list_of(among.kind.items), "values", [among])
    variable = Variable("item", items.kind.items)
    item = variable.read(among.span)
    if among.kind.family != "map" or verb not in RANKING:
        return Loop(span, UNKNOWN, verb, [Clause(variable, items, None)], item)
    the_map = Variable("map", among.kind)
    once = Clause(the_map, Op(among.span, list_of(among.kind), "list", [among]), None)
    items = as_list(the_map.read(among.span), "")
    key = Op(among.span, among.kind.items, "entry", [the_map.read(among.span), item])
    return Loop(span, UNKNOWN, verb, [once, Clause(variable, items, None)], item, key)


def _comprehension(scope: Scope, verb: str, node: t.Comprehension, span: Span) -> Loop:
    clauses = []
    for clause in node.clauses:
        variable, among = each_of(scope, clause.name, clause.among)
        scope = enter_loop(scope, clause.span, variable)
        condition = scope.condition(clause.condition) if clause.condition else None
        clauses.append(Clause(variable, among, condition))
    item = scope.check(node.item)
    if node.order and verb not in RANKING:
        cure = (
            "Use `best`, `worst`, `ties` or `sorted`, as in `best(p for p in players by p.score)`."
        )
        raise mistake(node.order.span, "`by` has no meaning here.", cure)
    if verb == "count" and item.kind == YES_NO:
        last = node.clauses[-1]
        cure = write(f"count({last.name.text} {last.span.text} if {node.item.span.text})", span)
        raise mistake(node.item.span, "This would count the noes as well as the yeses.", cure)
    key = node.key or node.order
    return Loop(span, UNKNOWN, verb, clauses, item, scope.check(key) if key else None)


def _finish(loop: Loop) -> None:
    verb, item = loop.verb, loop.item
    if item.kind == NOTHING:
        raise mistake(item.span, f"There is nothing here for `{verb}` to use.", "Give it a value.")
    if verb in ("sum", "min", "max"):
        loop.item = as_number(item, f"`{verb}`")
        loop.kind = loop.item.kind
    elif verb in ("any", "all"):
        if verb == "any" and item.kind not in (YES_NO, UNKNOWN):
            item = Const(item.span, YES_NO, True)
        loop.item, loop.kind = fit(item, YES_NO, f"`{verb}`"), YES_NO
    else:
        loop.item = stored(item)
        loop.kind = (
            loop.item.kind if verb in ("first", "best", "worst") else list_of(loop.item.kind)
        )
    if verb == "count":
        loop.kind = NUMBER
    elif verb == "map" and loop.key:
        loop.key = stored(loop.key)
        loop.kind = map_of(check_key(loop.key.kind, loop.key.span), loop.item.kind)
    elif verb in RANKING and loop.key:
        is_plain = loop.key.kind in (TEXT, YES_NO) or loop.key.kind.if_any  # none ranks lowest
        loop.key = loop.key if is_plain else as_number(loop.key, "`by`")
    elif verb in RANKING and not (item.kind.or_none.if_any or item.kind in (TEXT, UNKNOWN)):
        raise mistake(
            item.span,
            f"`{verb}` needs to know what to go by, since {described(item)}.",
            f"Add `by`, as in `{verb}(p for p in players by p.score)`.",
        )
