"""Matches what a call gives to what the thing called takes."""

from __future__ import annotations

from collections.abc import Mapping

from moviesdsl.common.diagnostics import Cure, Label, Span, did_you_mean, mistake, plural, quoted
from moviesdsl.common.fixes import removing_line, whole_lines
from moviesdsl.common.kinds import NOTHING, UNKNOWN
from moviesdsl.language.checker.coercion import fit, fits, is_settled, stored, whole
from moviesdsl.language.checker.rounding import warn_if_rounded
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.typed import Call, Expression, Make, Variable
from moviesdsl.language.checker.uses import Meaning
from moviesdsl.language.linker.symbols import Layer, Symbol
from moviesdsl.language.syntax import tree as t


def call_routine(
    scope: Scope,
    symbol: Symbol,
    name: t.Name,
    arguments: list[t.Argument] | None,
    span: Span | None = None,
    wants_result: bool = True,
) -> Expression:
    routines, span = scope.checker.routines, span or name.span
    routine = routines.signature(symbol)
    if symbol.sort == "rule":
        scope.act(span, f"run the rule `{name.text}`")
    values = match_arguments(scope, name, routine.parameters, arguments, symbol.declared.layer)
    routines.refuse_circle(routine, values, span)
    kind = routines.result_kind(symbol, span) if wants_result else NOTHING
    return Call(span, kind, routine, values)


def call_usual(scope: Scope, node: t.Usual) -> Expression:
    if answer := scope.offered.get("usual"):
        if node.arguments:
            message = "In a strategy, `usual` is what `bot` would answer to this very question."
            raise mistake(node.span, message, "Remove the brackets.")
        return answer.read(node.span)
    if scope.is_strategy:
        cure = "To leave the answer to the lines below, give this one a `when`."
        raise mistake(node.span, "`usual` is what `bot` would answer, and this is `bot`.", cure)
    if scope.usual is None:
        cure = "Remove it: with `before` and `after`, the usual rule runs anyway."
        if scope.quiet:
            cure = (
                "To adjust a cost or value, write a line under `modifiers:`, such as `price *= 2`."
            )
        elif whole_lines(node.span).text.strip() == node.span.text:
            cure = Cure.of(cure, removing_line(node.span))
        raise mistake(node.span, "`usual` belongs inside an `instead of`.", cure)
    usual, routine = scope.usual
    scope.act(node.span, "run `usual`")
    given = place_arguments(scope, node.arguments, _by_name(scope.parameters), routine.name)
    is_by_place = any(argument.name is None for argument in node.arguments)
    if is_by_place and len(given) < len(scope.parameters):
        raise mistake(
            node.span,
            f"`{routine.name}` takes {quoted(p.name for p in scope.parameters)}.",
            "Give them all, or name the one that changes: "
            f"`usual({scope.parameters[-1].name}: ...)`.",
        )
    values = [
        scope.expect(given[p.name], p.kind, f"`{p.name}`") if p.name in given else p.read(node.span)
        for p in scope.parameters
    ]
    return Call(node.span, routine.kind, usual, values)


def _by_name(parameters: list[Variable]) -> dict[str, Variable]:
    return {parameter.name: parameter for parameter in parameters}


def place_arguments(
    scope: Scope, arguments: list[t.Argument], places: Mapping[str, Meaning], subject: str
) -> dict[str, t.Node]:
    given: dict[str, t.Node] = {}
    names = list(places)
    takes = f"It takes {quoted(names)}." if names else f"Write just `{subject}`."
    for place, argument in enumerate(arguments):
        if argument.name is None and place >= len(names):
            message = f"`{subject}` takes {plural(len(names), 'thing')}, and this is one too many."
            raise mistake(argument.span, message, takes)
        name = argument.name.text if argument.name else names[place]
        if name not in names:
            raise mistake(
                argument.span, f"`{subject}` has no `{name}`.", did_you_mean(name, names, takes)
            )
        if name in given:
            raise mistake(argument.span, f"`{name}` is given twice.", "Remove one of them.")
        if argument.name:
            scope.note(argument.name, places[name])
        given[name] = argument.value
    return given


def match_arguments(
    scope: Scope,
    name: t.Name,
    parameters: list[Variable],
    arguments: list[t.Argument] | None,
    home: Layer,
) -> list[Expression]:
    """Checks the arguments. With no brackets, each is the thing of its name in sight."""
    names = [parameter.name for parameter in parameters]
    given = place_arguments(scope, arguments or [], _by_name(parameters), name.text)
    if arguments is None:
        given = {n: t.Name(name.span, n) for n in names if n in scope.locals}
    if missing := [n for n in names if n not in given]:
        raise mistake(
            name.span,
            f"`{name.text}` needs to know which {quoted(missing)} you mean.",
            f"Write `{name.text}({', '.join(names)})`, with your own in place of each.",
        )
    values = []
    for parameter in parameters:
        place = f"`{parameter.name}` of `{name.text}`"
        value = scope.check(given[parameter.name], parameter.kind)
        warn_if_rounded(scope, value)
        if parameter.kind == NOTHING:  # not declared: the first call in its own file decides
            is_clear = is_settled(value.kind) and scope.layer is home
            parameter.kind = whole(value.kind) if is_clear else UNKNOWN
            if not is_clear:
                cure = f"Say so where it is declared, as in `{parameter.name}: player`."
                raise mistake(value.span, f"I cannot tell what kind of thing {place} is.", cure)
        values.append(
            stored(value) if fits(value.kind, parameter.kind) else fit(value, parameter.kind, place)
        )
    return values


def make_record(scope: Scope, symbol: Symbol, node: t.Call) -> Expression:
    pieces, kinds = scope.checker.pieces, scope.checker.kinds
    if symbol.parent and symbol.parent.sort == "deck":
        raise mistake(
            node.span,
            "Cards come only from their deck.",
            f"Write `draw {symbol.parent.name}`, "
            f"or add a row with `extend deck {symbol.parent.name}:`.",
            Label(symbol.parent.declared.span, "This is the deck."),
        )
    visible = {
        name: field
        for name, field in scope.layer.visible(symbol.fields).items()
        if not (isinstance(field.declared.node, t.Blank) and field.declared.node.shape is None)
    }
    values = {}
    for name, value in place_arguments(scope, node.arguments, visible, symbol.name).items():
        field = pieces.field(visible[name])
        values[field] = scope.expect(value, field.kind, f"`{name}`")
    record = kinds.record(symbol)
    return Make(node.span, record.kind, record, values)
