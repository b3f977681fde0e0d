"""Lays a long statement over several lines. The author's breaks are kept, and more are added only
to a line that is too wide, at places where `layout.py` lets a line carry on.
"""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import NamedTuple

from moviesdsl.common.diagnostics import width
from moviesdsl.language.syntax.layout import BRACKETS
from moviesdsl.language.syntax.spacing import CLOSERS, Atom, spelt

WIDEST = 100
INDENT = "    "
# Brackets round less than this look worse opened out than the long line does.
_WORTH_OPENING = 24
# What a line breaks before, from the loosest to the tightest. It breaks after a comma.
_OUTSIDE_BRACKETS = [("when",), (",",), ("else",), ("or",), ("and",), ("+", "-")]
_INSIDE_BRACKETS = [(",",), ("if", "by"), ("for",), ("else",), ("or",), ("and",), ("+", "-")]


class Segment(NamedTuple):
    """The part of a statement that is on one line."""

    level: int
    atoms: list[Atom]


def wrapped(atoms: list[Atom], level: int) -> list[Segment]:
    # Until nothing more can be broken, so that a second run finds nothing to do.
    while True:
        pieces = _pieces(atoms, level)
        breaks = [atom for piece in pieces for atom in _breaks(piece, level)]
        if not breaks:
            return pieces
        for atom in breaks:
            atom.starts_line = True


def _pieces(atoms: list[Atom], level: int) -> list[Segment]:
    pieces = [Segment(level, [])]
    opened_at: list[int] = []
    for atom in atoms:
        if atom.starts_line and pieces[-1].atoms:
            outer = opened_at[-1] if opened_at else level
            pieces.append(Segment(outer + (atom.role not in CLOSERS), []))
        pieces[-1].atoms.append(atom)
        if atom.role in BRACKETS:
            opened_at.append(pieces[-1].level)
        elif atom.role in CLOSERS:
            opened_at.pop()
    if atoms[-1].role == ":" and pieces[-1].level > level:  # or it would line up with its block
        return [Segment(each.level + (each.level > level), each.atoms) for each in pieces]
    return pieces


def _room(level: int) -> int:
    return WIDEST - len(INDENT) * level


def _breaks(piece: Segment, outermost: int) -> list[Atom]:
    """The atoms that should start new lines. None if it fits, or if nothing would help."""
    level, atoms = piece
    if width(spelt(atoms)) <= _room(level):
        return []
    depth = min(atom.depth for atom in atoms)
    next_room = _room(level if depth else max(level, outermost + 1))
    value = next(
        (n + 1 for n, atom in enumerate(atoms[:-1]) if atom.role == "=" and not atom.depth), 0
    )
    if value == 2 and {atom.role for atom in atoms} <= {"TEXT", "=", ","}:  # a wording
        return [atoms[value]]
    for roles in _INSIDE_BRACKETS if depth else _OUTSIDE_BRACKETS:
        places = [
            n
            for n, (before, atom) in enumerate(pairwise(atoms), 1)
            if (joint := before if roles == (",",) else atom).role in roles
            and joint.depth == depth
            and atom.role not in CLOSERS
        ]
        if roles == ("when",) and atoms[-1].role == ":":  # a hook reads best with its first test
            continue
        if roles == ("if", "by") and places:
            return [atoms[n] for n in places]
        if filled := _filled(atoms, places, _room(level), next_room):
            return filled
    if value and width(spelt(atoms[value:])) <= next_room:
        return [atoms[value]]
    return _opened_out(piece, depth)


def _filled(atoms: list[Atom], places: list[int], room: int, next_room: int) -> list[Atom]:
    """Break at as few of the places as will do. The first line has to fit."""
    ends = [0, *accumulate(width(atom.space + atom.text) for atom in atoms)]
    start, breaks = 0, list[Atom]()

    def fits(end: int) -> bool:
        return ends[end] - ends[start] - len(atoms[start].space) <= (next_room if breaks else room)

    if places and fits(places[0]):
        for place, following in pairwise([*places, len(atoms)]):
            if not fits(following):
                start = place
                breaks.append(atoms[place])
    return breaks


def _opened_out(piece: Segment, depth: int) -> list[Atom]:
    """Put what is in the widest brackets on lines of its own."""
    level, atoms = piece
    outer = [n for n, atom in enumerate(atoms) if atom.depth == depth]
    insides = [
        (width(spelt(atoms[opener + 1 : closer])), opener + 1, closer)
        for opener, closer in pairwise(outer)
        if closer > opener + 1 and not (opener and atoms[opener - 1].role == "TEXT")
    ]
    size, first, closer = max(insides, default=(0, 0, 0))
    if size < _WORTH_OPENING or any(width(atom.text) > _room(level + 1) for atom in atoms):
        return []
    return [atoms[first], atoms[closer]]
