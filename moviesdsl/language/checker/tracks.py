"""A board that is a track: its spaces are numbered, and a number can stand for one."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import Span, mistake
from moviesdsl.common.fixes import write
from moviesdsl.common.kinds import FACE, NUMBER, SPACE, YES_NO, Track
from moviesdsl.language.checker.coercion import as_number, stored
from moviesdsl.language.checker.constants import constant
from moviesdsl.language.checker.scope import Checking, Scope
from moviesdsl.language.checker.typed import Const, Expression, Op
from moviesdsl.language.linker.symbols import Layer
from moviesdsl.language.syntax import tree as t


def lay_track(checker: Checking, layer: Layer, node: t.Track) -> None:
    scope = Scope(checker, layer, "a track")

    def number(written: t.Node) -> int:
        value = constant(checker, scope.expect(written, NUMBER, "A track"), {}).value
        assert isinstance(value, int)
        return value

    first, last = number(node.first), number(node.last)
    if not (first >= 0 and 1 <= last - first < limits.TRACK_SPACES):
        raise mistake(
            node.first.span.through(node.last.span),
            f"A track has from 2 spaces up to the limit of {limits.TRACK_SPACES:,}.",
            "Count upwards from 0 or more, as in `1 to 100`.",
        )
    across = number(node.across) if node.across else 0
    if node.across and not 1 <= across <= limits.GRID_COLUMNS:
        message = f"A row has from 1 space up to the limit of {limits.GRID_COLUMNS}."
        raise mistake(node.across.span, message, "Choose a number in that range.")
    ruleset = checker.ruleset
    ruleset.track = Track(node.name.text, first, last, across, node.is_ring)
    ruleset.rows, ruleset.columns = 1, last - first + 1


def as_space(track: Track, number: Expression) -> Expression:
    number = stored(as_number(number, "A space"))
    if not (isinstance(number, Const) and isinstance(number.value, int)):
        return Op(number.span, SPACE, "space_numbered", [number])
    if not track.first <= number.value <= track.last:
        cure = f"Its spaces run from {track.first} to {track.last}."
        raise mistake(number.span, f"There is no space {number.value} on `{track.name}`.", cure)
    return Op(number.span, SPACE, "space", [Const(number.span, NUMBER, number.value - track.first)])


def number_of(value: Expression) -> Expression:
    return Op(value.span, NUMBER, "space_number", [value]) if value.kind == SPACE else value


def is_a_count(value: Expression) -> bool:
    return value.kind.is_number or value.kind == FACE


def along_track(sign: str, left: Expression, right: Expression, span: Span) -> Expression | None:
    """Checks `space + 3`, or a comparison by numbers. None for anything else."""
    if sign in ("+", "-") and left.kind == SPACE and is_a_count(right):
        steps = stored(as_number(right, "A step"))
        steps = steps if sign == "+" else Op(steps.span, NUMBER, "negate", [steps])
        return Op(span, SPACE, "step", [left, steps])
    if sign in ("+", "-") and left.kind == right.kind == SPACE:
        cure = write(f"{left.span.text}.number {sign} {right.span.text}.number")
        raise mistake(span, "A space steps by a number, and this is another space.", cure)
    if sign in ("<", "<=", ">", ">="):
        sides = [as_number(number_of(side), f"`{sign}`") for side in (left, right)]
        return Op(span, YES_NO, sign, sides)
    space, other = (left, right) if left.kind == SPACE else (right, left)
    if sign in ("==", "!=") and is_a_count(other):
        there = Op(other.span, SPACE, "space_or_none", [stored(as_number(other, f"`{sign}`"))])
        return Op(span, YES_NO, sign, [space, there] if space is left else [there, space])
    return None
