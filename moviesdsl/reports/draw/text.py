"""Draws a document as lines for a terminal or a pipe."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import NamedTuple

from moviesdsl.common.statistics import Bin
from moviesdsl.experiments.digits import PERCENT, RATE, estimate, number
from moviesdsl.reports import document as d
from moviesdsl.reports.draw import strips

_BRACKETS = "In brackets: where the true figure lies, with 95% confidence."
_GIVE_OR_TAKE = '"Give or take" is the widest 95% interval in that grid.'
_SERIES_ACROSS = 2
_HISTOGRAM_ROWS, _HISTOGRAM_WIDTH = 8, 30


class Screen(NamedTuple):
    width: int = 80
    wraps: bool = False
    blocks: str = strips.BLOCKS  # the characters to draw with, from empty to full


class TextLine(NamedTuple):
    text: str = ""
    role: str = "plain"  # or `note`, `warning` or `heading`


def text_lines(document: d.Document, screen: Screen) -> list[TextLine]:
    """Puts the findings first, then how they were measured, and then the figures."""
    method = [document.method, _key(document)]
    parts = document.findings, method, document.body, document.notes
    lines = [line for part in parts for line in [*_spaced(part, screen), TextLine()]]
    # Each block asks for the blank lines that it needs, and neighbours share them.
    kept = [it for n, it in enumerate(lines) if it.text or (n and lines[n - 1].text)]
    return kept[:-1]


def _key(document: d.Document) -> list[str]:
    for grid in (each for each in d.leaves(document.body, "text") if isinstance(each, d.Grid)):
        key = f"Down: {grid.down.name}. Across: {grid.across.name}."
        return [key, _GIVE_OR_TAKE] if document.has_intervals else [key]
    return [_BRACKETS] if document.has_intervals else []


def _spaced(content: d.Blocks, screen: Screen, indent: str = "") -> Iterator[TextLine]:
    for block in d.blocks(content, "text"):
        match block:
            case d.Paragraph(text, "command"):
                yield TextLine(f"{indent}  {text}")
            case d.Paragraph(text, role, lead):
                yield from _wrapped(f"{lead}: {text}" if lead else text, screen, indent, role)
            case d.Bullets():
                yield from _bullets(block, screen, indent)
            case d.Group("folded"):
                yield from _spaced(block.content, screen, indent)
            case d.Group(role, title):
                inner = f"{indent}  " if role == "card" else indent
                lines = [*_spaced(block.content, screen, inner), TextLine()]
                yield from (TextLine(), TextLine(indent + title, "heading"))
                yield from lines[next((n for n, it in enumerate(lines) if it.text), 0) :]
            case _:
                for drawn in _drawings(block, screen):
                    yield from (TextLine(), *(TextLine(indent + it) for it in drawn), TextLine())


def _wrapped(text: str, screen: Screen, opening: str, role: str = "plain") -> Iterator[TextLine]:
    text, under = opening + text, " " * len(opening)
    if screen.wraps:
        text = fill(text, screen.width - 1, subsequent_indent=under, break_on_hyphens=False)
    yield TextLine(text, role)


def _bullets(
    bullets: d.Bullets, screen: Screen, indent: str, mark: str = "- "
) -> Iterator[TextLine]:
    for item in bullets.items:
        if isinstance(item, d.Bullets):
            yield from _bullets(item, screen, f"{indent}  ", "  ")
        else:
            yield from _wrapped(item, screen, indent + mark)


def _drawings(block: d.Block, screen: Screen) -> Iterator[list[str]]:
    match block:
        case d.Code(text):
            yield text.splitlines()
        case d.Table(heading, rows):
            yield _columns([heading, *rows])
        case d.Bars() if any(cell.change for each in block.series for cell in each.cells):
            yield from map(_columns, _with_changes(block))
        case d.Bars():
            rows = [[block.heading, *(it for each in block.series for it in (each.title, ""))]]
            for place, label in enumerate(block.labels):
                cells = (each.cells[place] for each in block.series)
                rows.append([label, *(it for cell in cells for it in _with_note(cell))])
            yield _columns(rows)
        case d.Histogram():
            yield from (_histogram(block.along, bins) for _, bins in block.bins if len(bins) > 1)
        case d.Distribution(heading, outcomes):
            most = max(it.chance for it in outcomes)
            marks = ("#" * round(_HISTOGRAM_WIDTH * it.chance / most) for it in outcomes)
            rows = [[it.label, *it.figures, bar] for it, bar in zip(outcomes, marks, strict=True)]
            yield _columns([[*heading, ""], *rows])
        case d.Grid():
            yield _grid(block)
        case d.Timeline():
            yield list(strips.strips(block, screen.width - 1, screen.blocks))
            yield _columns(strips.some_points(block, screen.width))


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    widths = [max(map(len, column)) for column in columns]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in zip(*columns, strict=True)]


def _with_note(cell: d.Cell) -> tuple[str, str]:
    return estimate(cell.figure, cell.kind), cell.note


def _with_changes(bars: d.Bars) -> Iterator[list[list[str]]]:
    """Sets two labels side by side. More get a row each, under a few series at a time."""

    def texts(cell: d.Cell) -> tuple[str, str]:
        change = estimate(cell.change, cell.kind, is_change=True) if cell.change else ""
        return number(cell.figure.mean, cell.kind), change

    if len(bars.labels) == 2:
        rows = [[it.title, texts(it.cells[0])[0], *texts(it.cells[1])] for it in bars.series]
        yield [["", *bars.labels, "Change"], *rows]
        return
    for start in range(0, len(bars.series), _SERIES_ACROSS):
        group = bars.series[start : start + _SERIES_ACROSS]
        rows = [["", *(title for each in group for title in (each.title, "Change"))]]
        for place, label in enumerate(bars.labels):
            rows.append([label, *(text for each in group for text in texts(each.cells[place]))])
        yield rows


def _histogram(along: str, bins: Sequence[Bin]) -> list[str]:
    step = -(-len(bins) // _HISTOGRAM_ROWS)
    groups = [bins[start : start + step] for start in range(0, len(bins), step)]
    counts = [sum(each.games for each in group) for group in groups]
    rows = [[along, "Games", ""]]
    for group, games in zip(groups, counts, strict=True):
        low, high = group[0].low, group[0].low + step * (group[0].high - group[0].low + 1) - 1
        bar = "#" * -(-_HISTOGRAM_WIDTH * games // max(counts))
        rows.append([f"{low:,}-{high:,}" if high > low else f"{low:,}", f"{games:,}", bar])
    return _columns(rows)


def _grid(grid: d.Grid) -> list[str]:
    title, kind = grid.title, grid.cells[0][0].kind
    bounds = (cell.figure.bounds for row in grid.cells for cell in row)
    if widest := max((high - low) / 2 for low, high in bounds):
        size = f"{widest * 100:.1f} points" if kind in (RATE, PERCENT) else number(widest, kind)
        title += f", give or take {size}"
    rows = [
        [value, *(number(cell.figure.mean, kind) for cell in row)]
        for value, row in zip(grid.down.values, grid.cells, strict=True)
    ]
    return [title, *(f"  {line}" for line in _columns([["", *grid.across.values], *rows]))]
