"""Which kinds fit where, and the conversions that make them fit."""

from __future__ import annotations

from dataclasses import replace

from moviesdsl.common.diagnostics import Cure, Fix, Mistake, Span, mistake
from moviesdsl.common.fixes import write
from moviesdsl.common.kinds import (
    DIRECTION,
    EMPTY_MAP,
    FACE,
    NONE,
    NOTHING,
    NUMBER,
    PERCENTAGE,
    SPACE,
    TEXT,
    UNKNOWN,
    YES_NO,
    Kind,
)
from moviesdsl.language.checker.typed import Const, Expression, Local, Op, Read

EXACT = replace(NUMBER, exact=True)
WHICH_WAY = (
    write("clockwise", words="Write `{}`, ")
    + write("anticlockwise", words="`{}` or ")
    + write("reversed(direction)", words="`{}`.")
)
_KEYS = ("player", "space", "choice", "face", "number", "money", "text", "phase", "die", "unknown")


def unknown_at(span: Span) -> Expression:
    return Const(span, UNKNOWN, None)


def whole(kind: Kind) -> Kind:
    return replace(kind, exact=False) if kind.exact else kind


def is_settled(kind: Kind) -> bool:
    """Whether it says what it will hold, as `none`, `[]` and `{}` do not."""
    return kind not in (NONE, NOTHING) and (kind.item is None or is_settled(kind.item))


def declared_like(kind: Kind) -> str:
    """An example of what follows a name's colon, for a starting value that leaves its kind open."""
    return "map from text to number = {}" if kind.family == "map" else "list of player = []"


def fits(found: Kind, wanted: Kind) -> bool:
    """Whether a value of one kind can be used as the other just as it is."""
    if UNKNOWN in (found, wanted) or found == wanted or (found.is_number and wanted.is_number):
        return True
    if wanted.if_any:
        return fits(found.if_any or found, wanted.if_any)
    if found == NONE:
        return wanted.may_be_none
    if found.item and found.family == wanted.family:
        return found.item == NOTHING or (fits(found.item, wanted.items) and found.key == wanted.key)
    return False


def common(one: Kind, other: Kind) -> Kind | None:
    """A kind that both can be made to fit."""
    if UNKNOWN in (one, other):
        return UNKNOWN
    if one.is_number and other.is_number:
        family = "money" if "money" in (one.family, other.family) else "number"
        return Kind(family, exact=one.exact or other.exact)
    for either, beside in ((one, other), (other, one)):
        if either.if_any and (beside == NONE or fits(beside, either)):
            return either
    if FACE in (one, other) and (one.is_number or other.is_number):
        return FACE
    return other if fits(one, other) else one if fits(other, one) else None


def stored(value: Expression) -> Expression:
    """Makes a value ready to be kept: a number is rounded down, and checked against the limit."""
    is_computed = value.kind.exact or not isinstance(value, Const | Local)
    if value.kind.is_number and is_computed and unstored(value) is value:
        return Op(value.span, whole(value.kind), "store", [value])
    return value


def unstored(value: Expression) -> Expression:
    return value.arguments[0] if isinstance(value, Op) and value.name == "store" else value


def fit(value: Expression, wanted: Kind, place: str) -> Expression:
    """Converts a value, or raises Mistake. `place` names what needs it, as "This condition"."""
    found = value.kind
    if found.if_any and (wanted.is_number or wanted in (FACE, found.if_any)):
        return fit(Op(value.span, found.if_any, "number_given", [value]), wanted, place)
    if found == NONE and wanted.if_any:
        return Const(value.span, wanted, wanted.blank)
    if found == EMPTY_MAP and wanted.family == "map" and isinstance(value, Const):
        return Const(value.span, wanted, {})
    if found == FACE and (wanted.if_any or wanted).is_number:
        return Op(value.span, NUMBER, "face_number", [value])
    if found.is_number and wanted == FACE:
        return Op(value.span, FACE, "face_of", [stored(value)])
    if not fits(found, wanted) or (found == NOTHING and wanted != NOTHING):
        raise mismatch(value, wanted, place)
    return value if wanted.exact else stored(value)


def as_number(value: Expression, place: str) -> Expression:
    return fit(value, EXACT, place)


def as_list(value: Expression, place: str) -> Expression:
    if value.kind == UNKNOWN:
        return Const(value.span, Kind("list", UNKNOWN), [])
    if value.kind.family == "map":
        return Op(value.span, Kind("list", value.kind.keys), "keys", [value])
    if value.kind.family != "list":
        cure = "A list looks like `players` or `[1, 2, 3]`."
        if value.kind.is_number:
            cure = write(f"1 to {value.span.text}", words="To count up to it, write `{}`.")
        raise mistake(value.span, f"{place} needs a list, but {described(value)}.", cure)
    return value


def check_key(kind: Kind, span: Span) -> Kind:
    if kind.family not in _KEYS:
        cure = "Use players, spaces, choices, numbers or text."
        raise mistake(span, f"Things cannot be looked up by {kind}.", cure)
    return whole(kind)


def described(value: Expression) -> str:
    text = value.span.text
    short = f"`{text}`" if len(text) <= 40 and "\n" not in text else "this"
    return f"{short} gives nothing" if value.kind == NOTHING else f"{short} is {value.kind}"


def mismatch(value: Expression, wanted: Kind, place: str) -> Mistake:
    found, text = value.kind, value.span.text
    cure = f"Put {wanted} here."
    if found == NOTHING:
        cure = "A rule gives a value only if it sets `result`."
    elif found.family == "die" and wanted.is_number:
        cure = f"To throw it, write `roll {text}`."
    elif found == PERCENTAGE and wanted.is_number:
        cure = f"Say what it is a share of, as in `{text} of ...`."
    elif wanted == PERCENTAGE and found.is_number:
        cure = write(f"{text}%" if isinstance(value, Const) else f"({text})%")
    elif wanted == YES_NO and isinstance(value, Const):
        cure = write("yes", words="Write `{}` or ") + write("no", words="`{}`.")
        if place == "A condition" and found.is_number:
            cure = f"Say what to compare it with, as in `round > {text}`."
    elif wanted == YES_NO and found.is_number:
        cure = write(f"{text} > 0", words="Compare it with something, as in `{}`.")
    elif wanted == YES_NO and found.may_be_none:
        cure = write(f"{text} != none", words="Compare it with something, as in `{}`.")
    elif found.family == "list" and (wanted.is_number or wanted == YES_NO):
        counted, test = f"count({text})", " > 0" if wanted == YES_NO else ""
        fix = Fix(f"Write `{counted}{test}`", counted + test)
        cure = Cure.of(f"For how many there are, write `{counted}`{test}.", fix)
    elif found.family == "list" and fits(found.items, wanted):
        cure = write(
            f"first({text})", words="Go through them one at a time with `for`, or take `{}`."
        )
    elif wanted.family == "list" and fits(found, wanted.items):
        cure = write(f"[{text}]", words="For a list of just that one, write `{}`.")
    elif found.family == "map":
        cure = f"Say which one, as in `{text}[{found.keys.written}]`."
    elif found == SPACE and wanted.is_number:
        if isinstance(value, Local | Read):
            cure = write(f"{text}.number", words="On a track, write `{}`.")
    elif wanted == DIRECTION:
        cure = WHICH_WAY
    elif found == TEXT and isinstance(value, Const):
        cure = Cure.of(
            "Quotes make text. Try it without them.", Fix("Remove the quotes", text[1:-1])
        )
    elif wanted == TEXT:
        cure = write(f'"{{{text}}}"', words="To make text of it, write `{}`.")
    return mistake(value.span, f"{place} needs {wanted}, but {described(value)}.", cure)
