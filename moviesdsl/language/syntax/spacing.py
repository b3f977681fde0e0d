"""The atoms that the formatter moves about, and which of them have a space between."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from moviesdsl.common.diagnostics import Span
from moviesdsl.language.syntax.layout import BRACKETS
from moviesdsl.language.syntax.scanner import Token

CLOSERS = frozenset(BRACKETS.values())
_ENDS_A_VALUE = {"NAME", "NUMERAL", "TEXT", "yes", "no", "none", "usual", "%", *CLOSERS}


@dataclass
class Atom:
    """A token, or a whole text in quotes, which is never changed."""

    role: str  # NAME, NUMERAL, TEXT, NEGATIVE, or else the keyword or sign itself
    text: str
    span: Span
    depth: int = 0  # brackets round it; a bracket is outside itself
    space: str = ""  # before it
    starts_line: bool = False
    above: list[str] = field(default_factory=list)  # comments as indented, and "" for a blank line
    comment: str = ""  # after it


def atoms_of(tokens: Iterable[Token], names: Collection[Span]) -> list[Atom]:
    """Cuts one statement into atoms. `names` are the words that were not read as keywords."""
    atoms, depth = list(_whole(tokens, names)), 0
    for before, atom in zip([None, *atoms], atoms, strict=False):
        depth -= atom.role in CLOSERS
        atom.depth = depth
        depth += atom.role in BRACKETS
        if atom.role == "-" and not (before and before.role in _ENDS_A_VALUE):
            atom.role = "NEGATIVE"
        atom.space = " " if before and not _touch(before.role, atom.role) else ""
    return atoms


def _whole(tokens: Iterable[Token], names: Collection[Span]) -> Iterator[Atom]:
    quotes: list[Span] = []
    for token in tokens:
        if token.type == "_QUOTE":
            quotes.append(token.span)
        elif token.type == "_UNQUOTE":
            span = quotes.pop().through(token.span)
            if not quotes:
                yield Atom("TEXT", span.text, span)
        elif quotes:
            continue
        elif token.type == "sign":  # the scanner has made a pasted sign plain
            yield Atom(token.text, token.text, token.span)
        elif token.type == "NUMERAL":
            yield Atom("NUMERAL", token.text, token.span)
        else:
            yield Atom("NAME" if token.span in names else token.text, token.span.text, token.span)


def _touch(left: str, right: str) -> bool:
    if left in (*BRACKETS, ".", "NEGATIVE") or right in (*CLOSERS, ".", ",", ":", "%"):
        return True
    return right in ("(", "[") and left in ("NAME", "usual", ")", "]")


def spelt(atoms: list[Atom]) -> str:
    """Writes atoms on one line."""
    return atoms[0].text + "".join(atom.space + atom.text for atom in atoms[1:])
