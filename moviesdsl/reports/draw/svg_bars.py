"""Bars from zero. Each has its name and its figure beside it as text, so it needs no key."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from moviesdsl.common.statistics import Estimate
from moviesdsl.experiments.digits import RATE, Style, estimate, number
from moviesdsl.reports.document import Cell, Distribution, Grid
from moviesdsl.reports.draw.markup import Content, note, said, table, tag
from moviesdsl.reports.draw.scale import Scale, shortened

_COLUMNS_IN_A_CARD = 5


def scale_for(figures: Iterable[Estimate], kind: Style, *more: float) -> Scale:
    """Starts from zero, or noise would fill the chart and look like a difference."""
    if kind == RATE:
        return Scale(0, 1)
    return Scale.around([0, *(end for it in figures for end in (it.mean or 0, *it.bounds)), *more])


def bars(labels: Sequence[str], cells: Sequence[Cell]) -> Element:
    rows = []
    for label, cell in zip(labels, cells, strict=True):
        alike = [each.figure for each in cells if each.kind == cell.kind]
        parts = [tag("span", said(label))]
        if cell.figure.mean is not None:
            value, interval = number(cell.figure.mean, cell.kind), estimate(cell.figure, cell.kind)
            interval = interval.removeprefix(value).strip()
            parts.append(tag("span.figure", tag("b", value), " ", tag("span.note", interval)))
            if cell.kind == RATE or len(alike) > 1:  # a lone count has nothing to be a bar against
                parts.append(bar(cell, scale_for(alike, cell.kind)))
        elif not cell.note:
            parts.append(tag("span.figure.note", "not measured"))
        notes = cell.meaning, cell.note, change_of(cell) and f"Change: {change_of(cell)}"
        rows.append(tag("li", parts, (tag("span.note", each) for each in notes if each)))
    return tag("ul.bars", rows)


def change_of(cell: Cell) -> str:
    if cell.change is None or cell.change.mean is None:
        return ""
    return estimate(cell.change, cell.kind, is_change=True)


def grid(grid: Grid) -> Content:
    kind = grid.cells[0][0].kind
    scale = scale_for((cell.figure for row in grid.cells for cell in row), kind)
    rows: list[list[Content]] = [
        [shortened(value), *([number(cell.figure.mean, kind), bar(cell, scale)] for cell in row)]
        for value, row in zip(grid.down.values, grid.cells, strict=True)
    ]
    is_wide = len(grid.across.values) > _COLUMNS_IN_A_CARD
    drawn = table(["", *map(shortened, grid.across.values)], rows)
    key = note(f"Down: {grid.down.name}. Across: {grid.across.name}.")
    return [key, tag("div.grid.wide" if is_wide else "div.grid", drawn)]


def distribution(block: Distribution) -> Element:
    scale = Scale(0, max(it.chance for it in block.outcomes))
    rows: list[list[Content]] = [
        [
            it.label,
            [it.figures[0], bar(Cell(Estimate(it.chance, None), RATE), scale)],
            *it.figures[1:],
        ]
        for it in block.outcomes
    ]
    return tag("div.grid", table(block.heading, rows))


def bar(cell: Cell, scale: Scale) -> Element:
    """Draws one, hidden from screen readers, which have the text beside it."""
    start, end = sorted((scale.share(0), scale.share(cell.figure.mean or 0)))
    marks = [
        tag("rect.track", y=2, width="100%", height=12),
        tag("rect.bar", x=f"{start:g}%", y=2, width=f"{end - start:.2f}%", height=12),
    ]
    if cell.figure.bounds[0] < cell.figure.bounds[1]:
        low, high = map(scale.at, cell.figure.bounds)
        marks += [tag("line.whisker", x1=low, x2=high, y1=8, y2=8)]
        marks += [tag("line.whisker", x1=x, x2=x, y1=5, y2=11) for x in (low, high)]
    if cell.fair_share is not None:
        level = scale.at(cell.fair_share)
        marks += [tag("line.level", x1=level, x2=level, y1=-1, y2=17)]
    return tag("svg", marks, height=16, aria_hidden="true")
