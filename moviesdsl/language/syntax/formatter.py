"""Gives a rule file the one layout: its indents, blank lines, tables and comments."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from moviesdsl.common.diagnostics import Mistake, Report, Source, Span, mistake, width
from moviesdsl.common.files import line_end_of, with_plain_newlines
from moviesdsl.language.syntax import tree
from moviesdsl.language.syntax.layout import SourceLine, outline
from moviesdsl.language.syntax.parser import parse_with_names
from moviesdsl.language.syntax.spacing import CLOSERS, Atom, atoms_of, spelt
from moviesdsl.language.syntax.wrapping import INDENT, Segment, wrapped

# After these, the first colon opens a block even if a statement follows on the same line.
_TAKES_STATEMENTS = {"rule", "before", "after", "instead", "phase", "if", "else", "for", "while"}
_OPENING = {"game", "variant", "extends", "players", "seats", "teams"}


class _Statement(NamedTuple):
    """Or a declaration, a sentence or a row: what would be one line, were it short enough."""

    level: int
    indent: int  # as its author had it
    atoms: list[Atom]

    @property
    def role(self) -> str:
        return self.atoms[0].role


class _Written(NamedTuple):
    code: str
    comment: str = ""


def formatted(text: str, name: str = "rules") -> str:
    """Lays out a rule file. Raises Mistake, placed in the file `name`, if it does not parse."""
    body = text.lstrip("\ufeff")
    source = Source(name, with_plain_newlines(body))
    file, statements, last_lines = _read(source)
    comments = _comments(statements, last_lines)
    result = "".join(f"{line}\n" for line in _with_comments(_lines(statements, last_lines)))
    if result != source.text and not _says(result, file, comments):
        raise mistake(
            None,
            f"I cannot tidy {name} without changing what it says, so I have left it alone.",
            "It may be nested too deeply. If not, the fault is in this program: please report it.",
        )
    return text[: len(text) - len(body)] + result.replace("\n", line_end_of(text))


# ---- Reading


def _read(source: Source) -> tuple[tree.File, list[_Statement], list[str]]:
    """Gives the tree, the statements, and the comments and blank lines after the last."""
    report = Report()
    file, names = parse_with_names(source, report)
    report.raise_errors()
    statements = list(_statements(outline(source.whole(), report), names, 0))
    before = None
    for atom in (atom for statement in statements for atom in statement.atoms):
        gap = source.text[before.span.end if before else 0 : atom.span.start]
        atom.starts_line = "\n" in gap
        if atom.starts_line:
            atom.above = _between(before, gap)[:-1]
        before = atom
    return file, statements, _between(before, source.text[before.span.end if before else 0 :])


def _statements(
    lines: list[SourceLine], names: Collection[Span], level: int
) -> Iterator[_Statement]:
    for line in lines:
        atoms = atoms_of(line.tokens, names)
        end = len(atoms)
        if atoms[0].role in _TAKES_STATEMENTS:
            end = next(n for n, atom in enumerate(atoms, 1) if atom.role == ":" and not atom.depth)
        yield _Statement(level, len(line.indent), atoms[:end])
        if atoms[end:]:
            yield _Statement(level + 1, len(line.indent) + 1, atoms[end:])
        yield from _statements(line.under, names, level + 1)


def _between(before: Atom | None, gap: str) -> list[str]:
    """The lines of the gap after an atom, which is given the comment on its own line."""
    lines = [line.rstrip() if "#" in line else "" for line in gap.split("\n")]
    if before:
        before.comment = _comment_in(lines.pop(0))
    return lines


def _comment_in(line: str) -> str:
    return "".join(line.partition("#")[1:])


# ---- Writing


def _lines(statements: list[_Statement], last_lines: list[str]) -> Iterator[_Written]:
    open_blocks: list[_Statement] = []  # the last statement, and those that it is under
    for statement, pieces in zip(statements, _laid_out(statements), strict=True):
        yield from _above(statement.atoms[0].above, open_blocks, statement)
        for n, (level, atoms) in enumerate(pieces):
            inner = INDENT * (level + (atoms[0].role in CLOSERS))
            for line in filter(None, atoms[0].above if n else []):
                yield _Written(inner + _comment_in(line))
            yield _Written(INDENT * level + spelt(atoms), atoms[-1].comment)
        open_blocks[statement.level :] = [statement]
    yield from _above(last_lines, open_blocks, None)


def _above(
    lines: list[str], open_blocks: list[_Statement], below: _Statement | None
) -> Iterator[_Written]:
    """The comments and blank lines between two statements."""
    level = below.level if below else 0
    deepest = max(len(open_blocks) - 1, level)
    may_be_blank = level < len(open_blocks)  # not at the start of a block, or of the file
    needed = _blank_lines(open_blocks[0], below) if open_blocks and below and not level else 0
    blank = 0
    for line in lines:
        if not line:
            blank = int(may_be_blank)
            continue
        # A comment that is indented as far as the block above it stays at the end of that block.
        while deepest > level and line.index("#") < open_blocks[deepest].indent:
            deepest -= 1
        if deepest == level:
            blank, needed = max(blank, needed), 0
        yield from [_Written("")] * blank
        yield _Written(INDENT * deepest + _comment_in(line))
        blank, may_be_blank = 0, True
    if below:
        yield from [_Written("")] * max(blank, needed)


def _blank_lines(above: _Statement, below: _Statement) -> int:
    """The fewest between two declarations. Short ones may stand together."""
    if below.role == "section":
        return 2
    if above.role == "section" or (above.role in _OPENING and below.role not in _OPENING):
        return 1
    return int(":" in (above.atoms[-1].role, below.atoms[-1].role))


def _laid_out(statements: list[_Statement]) -> Iterator[list[Segment]]:
    # A deck's sentences may stand between its rows, so a table is all the rows of a declaration.
    starts = [n for n, statement in enumerate(statements) if not statement.level]
    for start, end in zip(starts, [*starts[1:], len(statements)], strict=False):
        declaration = statements[start:end]
        rows = [_cells(statement) for statement in declaration]
        widths = [
            max(map(width, column)) for column in zip_longest(*filter(None, rows), fillvalue="")
        ]
        for (level, _, atoms), cells in zip(declaration, rows, strict=True):
            if not cells:
                yield wrapped(atoms, level)
                continue
            padded = (cell + " " * (widths[n] - width(cell)) for n, cell in enumerate(cells))
            row = Atom("|", f"| {' | '.join(padded)} |", atoms[0].span, comment=atoms[-1].comment)
            yield [Segment(level, [row])]


def _cells(statement: _Statement) -> list[str]:
    """Gives the cells of a row of a table, if it is all on one line."""
    if statement.role != "|" or any(atom.starts_line for atom in statement.atoms[1:]):
        return []
    runs = groupby(statement.atoms, lambda atom: atom.role == "|")
    return [spelt(list(atoms)) for is_bar, atoms in runs if not is_bar]


def _with_comments(lines: Iterator[_Written]) -> Iterator[str]:
    """Comments at the ends of neighbouring lines start in one column."""
    for has_comment, run in groupby(lines, lambda line: bool(line.comment)):
        together = list(run)
        column = max(width(line.code) for line in together) + 2 if has_comment else 0
        for code, comment in together:
            yield code + " " * (column - width(code)) + comment


# ---- Making sure


def _says(text: str, file: tree.File, comments: list[str]) -> bool:
    try:
        again, statements, last_lines = _read(Source("", text))
    except Mistake:
        return False
    return _comments(statements, last_lines) == comments and meaning(again) == meaning(file)


def _comments(statements: list[_Statement], last_lines: list[str]) -> list[str]:
    atoms = (atom for statement in statements for atom in statement.atoms)
    lines = [line for atom in atoms for line in (*atom.above, atom.comment)]
    return [_comment_in(line) for line in lines + last_lines if line]


def meaning(file: tree.File) -> list[object]:
    """The tree without its places, and flat, since `==` on a deep one would run out of stack."""
    nodes = list(tree.walk(*file.declarations))
    # One with no label is called by its own text, however that is spaced. Nothing can refer to it.
    unlabelled = {
        id(node.name)
        for node in nodes
        if isinstance(node, tree.Modifier | tree.Ending) and node.name.span == node.span
    }
    return [
        (type(node), [_outline_of(part) for key, part in vars(node).items() if key != "span"])
        for node in nodes
        if id(node) not in unlabelled
    ]


def _outline_of(part: object) -> object:
    if type(part) is list:
        return [_outline_of(item) for item in part]
    return type(part) if isinstance(part, tree.Node) else part
