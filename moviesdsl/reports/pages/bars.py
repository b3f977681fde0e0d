"""Bars from zero. Each has its name and its figure beside it as text, so it needs no key."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from moviesdsl.common.diagnostics import listing
from moviesdsl.experiments.digits import RATE, Style, average, estimate
from moviesdsl.experiments.figures import Figures
from moviesdsl.reports.pages.markup import Content, tag
from moviesdsl.reports.pages.scale import Scale


class Bar(NamedTuple):
    label: Content
    figure: Figures
    kind: Style
    note: str = ""
    fair_share: float | None = None  # where the rows do not all have the same


def mean_of(figure: Figures) -> float | None:
    mean: float | None = figure.get("win_rate", figure.get("mean"))
    return mean


def scale_for(figures: Iterable[Figures], kind: Style, *more: float) -> Scale:
    """From zero, or noise would fill the chart and look like a difference."""
    if kind == RATE:
        return Scale(0, 1)
    ends = (end for it in figures for end in (mean_of(it) or 0, *(it.get("interval") or ())))
    return Scale.around([0, *ends, *more])


def bars(rows: Sequence[Bar], fair_share: float | None = None) -> Content:
    scale = scale_for((row.figure for row in rows), rows[0].kind)
    items = (
        tag("li", _row(row, scale, row.fair_share if fair_share is None else fair_share))
        for row in rows
    )
    return tag("ul.bars", items)


def fair_share_key(shares: Iterable[float | None]) -> Element:
    shown = listing(dict.fromkeys(f"{each:.0%}" for each in shares if each is not None), "or", 4)
    return tag("p.note", f"A dashed line marks a fair share of the wins: {shown}.")


def _row(row: Bar, scale: Scale, level: float | None) -> Content:
    parts = [tag("span", row.label)]
    if mean_of(row.figure) is not None:
        value = average(row.figure, row.kind)
        interval = estimate(row.figure, row.kind)[len(value) + 1 :]
        parts += [tag("span.figure", tag("b", value), " ", tag("span.note", interval))]
        parts += [bar(row.figure, scale, level)]
    elif not row.note:
        parts += [tag("span.figure.note", "not measured")]
    return [parts, tag("span.note", row.note) if row.note else None]


def bar(figure: Figures, scale: Scale, level: float | None = None) -> Element:
    """Hidden from screen readers, which have the text beside it."""
    start, end = sorted((scale.share(0), scale.share(mean_of(figure) or 0)))
    marks = [
        tag("rect.track", y=2, width="100%", height=12),
        tag("rect.bar", x=f"{start:g}%", y=2, width=f"{end - start:.2f}%", height=12),
    ]
    if (interval := figure.get("interval")) and interval[0] < interval[1]:
        low, high = map(scale.at, interval)
        marks += [tag("line.whisker", x1=low, x2=high, y1=8, y2=8)]
        marks += [tag("line.whisker", x1=x, x2=x, y1=5, y2=11) for x in (low, high)]
    if level is not None:
        marks += [tag("line.level", x1=scale.at(level), x2=scale.at(level), y1=-1, y2=17)]
    return tag("svg", marks, height=16, aria_hidden="true")
