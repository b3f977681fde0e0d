"""Reads a value from `--set`, `--vary` or a scenario's `set`: by its kind, and never as code."""

from __future__ import annotations

from dataclasses import replace
from itertools import cycle

from moviesdsl.common.amounts import AFTER_A_COMMA, ZERO_THOUSANDS, read_amount, read_percentage
from moviesdsl.common.diagnostics import Report, Source, Span, mistake
from moviesdsl.common.kinds import (
    NONE,
    NOTHING,
    NUMBER,
    PERCENTAGE,
    PLAYER,
    SPACE,
    TEXT,
    UNKNOWN,
    YES_NO,
    Kind,
)
from moviesdsl.language.checker.builtins import STATE, SWITCH
from moviesdsl.language.checker.names import check_name
from moviesdsl.language.checker.scope import Scope
from moviesdsl.language.checker.seating import seat_called
from moviesdsl.language.checker.typed import Const, Expression
from moviesdsl.language.linker.symbols import KINDS, NAMES
from moviesdsl.language.syntax import tree as t
from moviesdsl.language.syntax.parser import parse_expression

_EXAMPLES = {
    "number": "1",
    "money": "500",
    "percentage": "5%",
    "yes or no": "yes",
    "text": '"words"',
    "player": "Ann",
}


def check_set_value(scope: Scope, node: t.Typed, kind: Kind) -> Expression:
    text, span, ruleset = node.text.strip(), node.span, scope.checker.ruleset
    if (kind.may_be_none or kind.if_any) and text == "none":
        return Const(span, NONE, None)
    if kind in (TEXT, UNKNOWN, NOTHING) or kind.if_any == TEXT:
        return Const(span, kind, node.text)
    # Older logs may have one, which was then read as if it had no zeros.
    digits = text.replace(",", "") if _was_a_number(scope, text) else text
    if (kind.if_any or kind).is_number and (amount := ruleset.currency.read(digits)) is not None:
        return Const(span, kind, amount)
    if kind == PERCENTAGE and (share := read_percentage(text)) is not None:
        return Const(span, kind, share)
    if kind == YES_NO and text.lower() in SWITCH:
        return Const(span, kind, SWITCH[text.lower()])
    if kind == SPACE and ruleset.track and (number := read_amount(digits)) is not None:
        return Const(span, NUMBER, number)
    if kind == PLAYER and text and not _is_declared(scope, t.Name(span, text)):
        return seat_called(scope.checker, text, span)
    if kind.may_be_none and text.isidentifier():
        return check_name(scope, t.Name(span, text), kind)
    if (kind.item or kind.family == "record") and (written := _with_parts(scope, node, kind)):
        return scope.check(written, kind)
    raise mistake(span, f"This needs {kind}, and `{text}` is not.", _cure(kind))


def _was_a_number(scope: Scope, text: str) -> bool:
    return scope.checker.language < 3 and ZERO_THOUSANDS.match(text) is not None


def _is_declared(scope: Scope, name: t.Name) -> bool:
    is_built_in = ("table", name.text) in STATE or name.text in scope.checker.seat_names
    return is_built_in or name.text in scope.locals or bool(scope.layer.find(NAMES, name))


def _with_parts(scope: Scope, node: t.Typed, kind: Kind) -> t.Node | None:
    """A list, map or record as a rule file writes it. Each part is left to be read by its kind."""
    span, report = node.span, Report()
    if span.text != node.text:  # a scenario had it in quotes
        span = Source(span.source.name, node.text, span.line).whole()
    if not node.text.strip():
        return None
    written = parse_expression(_trimmed(span), report)
    if report.errors:
        cure = f"{report.diagnostics[0].message}\n{_cure(kind)}"
        raise mistake(node.span, f"I cannot read `{node.text}` as {kind}.", cure)
    match written:
        case t.Operation(operator="to", operands=[t.Number(), t.Number()]):
            return written
        case t.Operation() if written.operator == kind.family:
            kinds = cycle([kind.key, kind.items] if kind.key else [kind.items])
            return replace(written, operands=[*map(_part, written.operands, kinds)])
        case t.Call() if written.name.text == kind.name and scope.layer.find(KINDS, written.name):
            arguments = [
                replace(each, value=_part(each.value, UNKNOWN)) for each in written.arguments
            ]
            return replace(written, arguments=arguments)
        case t.Text() if kind.family == "record":  # a card, by its title
            return _part(written, kind)
    return None


def _trimmed(span: Span) -> Span:
    return span._replace(start=span.end - len(span.text.lstrip()))


def _part(node: t.Node, kind: Kind) -> t.Node:
    """Wraps one part. Quotes may be left off a text, as a shell does, or put round a name."""
    if not isinstance(node, t.Text):
        text = node.span.text
        if AFTER_A_COMMA.match(node.span.source.text, node.span.start):
            cure = "Leave the comma out of one number, and put a space after it between two."
            raise mistake(node.span, f"I cannot be sure what `,{text}` means.", cure)
        return t.Text(node.span, [text]) if kind == TEXT else t.Typed(node.span, text)
    if not all(isinstance(part, str) for part in node.parts):
        raise mistake(
            node.span, "Nothing can be worked out in braces here.", r"Write `\{` for one."
        )
    is_text = kind in (TEXT, UNKNOWN) or kind.family == "record"
    return node if is_text else t.Typed(node.span, node.plain)


def _cure(kind: Kind) -> str:
    if (kind.if_any or kind).is_number:
        return "Write a whole number, such as 750000 or 750k."
    if kind == PERCENTAGE:
        return "Write it with its sign, such as 5% or 7.5%."
    if kind == YES_NO:
        return "Write yes or no."
    if kind.item or kind.family == "record":
        return f"Write it like `{_example(kind)}`. On a command line, put the whole in quotes."
    return "Give its name, as the rules spell it."


def _example(kind: Kind) -> str:
    if kind.key:
        return f"{{{_example(kind.key)}: {_example(kind.items)}}}"
    if kind.item:
        return f"[{_example(kind.item)}]"
    if kind.family == "record":
        return f"{kind.name}(...)"
    return _EXAMPLES.get(kind.family, kind.written.upper())
