"""Charts with two axes. Only their lines stretch, so text is the same size on any screen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from moviesdsl.common.statistics import Bin, Estimate
from moviesdsl.experiments.digits import PERCENT, RATE, Style, estimate, number
from moviesdsl.reports import document as d
from moviesdsl.reports.draw.markup import Content, folded, table, tag
from moviesdsl.reports.draw.scale import Scale, shortened
from moviesdsl.reports.draw.svg_bars import change_of, scale_for

Point = tuple[float, Estimate]
_LETTERS_ALONG = 30  # that fit under a chart on a phone
_MOST_DOTS = 30


class Ruler(NamedTuple):
    title: str
    scale: Scale
    ticks: list[tuple[float, str]]

    @classmethod
    def of_whole_numbers(cls, title: str, values: Sequence[float], kind: Style = "number") -> Ruler:
        scale = Scale.around(values)
        return cls(title, scale, scale.ticks(kind, scale.step(is_whole=kind != PERCENT)))

    @classmethod
    def upright(cls, scale: Scale, kind: Style) -> Ruler:
        step = 0.25 if scale == (0, 1) and kind == RATE else scale.step()
        scale = scale if step == 0.25 else scale.rounded_out()
        return cls("", Scale(scale.high, scale.low), scale.ticks(kind, step))


def curve(curve: d.Curve) -> Content:
    along = Ruler.of_whole_numbers(curve.along, curve.span, curve.along_kind)
    level = curve.aim[0] if curve.aim else None
    trace = curve.traces[0]._replace(name=curve.title.strip("`"))
    return _line(trace, along, curve.kind, level, height=220)


def series_curve(bars: d.Bars, series: d.Series) -> Content:
    """Spaces the values evenly, since they need not be numbers."""
    values = [*map(d.heading_of, bars.labels)]
    ticks = [(float(n), shortened(value)[:12]) for n, value in enumerate(values)]
    ticks = ticks[:: ceil(len(ticks) * max(len(text) + 2 for _, text in ticks) / _LETTERS_ALONG)]
    along, cells = Ruler(bars.along, Scale(0, len(values) - 1), ticks), series.cells
    levels = {cell.fair_share for cell in cells}
    trace = d.Trace(series.title, [(n, cell.figure) for n, cell in enumerate(cells)])
    rows = [
        [value, estimate(cell.figure, cell.kind), change_of(cell)]
        for value, cell in zip(values, cells, strict=True)
    ]
    return [
        _line(trace, along, cells[0].kind, levels.pop() if len(levels) == 1 else None, height=130),
        _as_table([bars.along, series.title, "Change"], rows),
    ]


def timeline(timeline: d.Timeline, trace: d.Trace) -> Content:
    along = Ruler.of_whole_numbers("Turn", [0, trace.points[-1][0]])
    points = [(x, Estimate(it.mean or 0, it.interval)) for x, it in trace.points]
    marks = list({(mark.x, mark.sign): mark for mark in trace.marks}.values())  # one to a turn
    named = d.Trace(f"{timeline.title}, for {trace.name}", points, marks)
    return _line(named, along, RATE, None, height=120)


def timeline_table(timeline: d.Timeline) -> Element:
    rows = [
        [f"{row[0][0]:,}", *("out" if it.mean is None else estimate(it, RATE) for _, it in row)]
        for row in zip(*(trace.points for trace in timeline.traces), strict=True)
    ]
    return _as_table(["After turn", *(trace.name for trace in timeline.traces)], rows)


def _line(trace: d.Trace, along: Ruler, kind: Style, level: float | None, height: int) -> Content:
    """Draws a line in the band of its intervals, broken where nothing was measured."""
    points, marks = trace.points, trace.marks
    first, last = (number(points[n][1].mean, kind) for n in (0, -1))
    description = f"{trace.name}, by {along.title}: from {first} to {last}."
    more = [] if level is None else [level]
    up = Ruler.upright(scale_for((figure for _, figure in points), kind, *more), kind)
    x, y = along.scale.at, up.scale.at
    stretched = tag(
        "svg", _paths(points, along, up), viewBox="0 0 100 100", preserveAspectRatio="none"
    )
    dots = [
        tag("circle.dot", cx=x(place), cy=y(mean), r=3)
        for place, figure in points
        if (mean := figure.mean) is not None and len(points) <= _MOST_DOTS
    ]
    levels = [tag("line.level", x1=0, x2="100%", y1=y(each), y2=y(each)) for each in more]
    signs = [
        [
            tag("circle.mark", cx=x(it.x), cy=y(it.y), r=9),
            tag("text.sign", it.sign, x=x(it.x), y=y(it.y), dy=4, text_anchor="middle"),
        ]
        for it in marks
    ]
    return _framed(description, along, up, height, [stretched, levels, dots, signs])


def _paths(points: Sequence[Point], along: Ruler, up: Ruler) -> Iterator[Element]:
    def through(places: Sequence[tuple[float, float]]) -> str:
        return "M" + "L".join(f"{along.scale.share(x):g} {up.scale.share(y):g}" for x, y in places)

    for is_known, group in groupby(points, lambda point: point[1].mean is not None):
        if is_known:
            known = list(group)
            lows, highs = ([(x, it.bounds[end]) for x, it in known] for end in (0, 1))
            yield tag("path.band", d=through(lows + highs[::-1]) + "Z")
            yield tag("path.line", d=through([(x, it.mean or 0) for x, it in known]))


def histogram(histogram: d.Histogram, bins: Sequence[Bin]) -> Content:
    title = histogram.along
    description = f"{histogram.title}, from {bins[0].low:,} to {bins[-1].high:,} {title.lower()}."
    games = sum(each.games for each in bins)
    along = Ruler.of_whole_numbers(title, [bins[0].low - 0.5, bins[-1].high + 0.5])
    up = Ruler.upright(Scale(0, max(each.games for each in bins) / games), RATE)
    width, columns, rows = 100 / len(bins), [], []
    for n, each in enumerate(bins):
        share, low, high = each.games / games, each.low, each.high
        top = up.scale.share(share)
        box = {"x": (n + 0.05) * width, "y": top, "width": 0.9 * width, "height": 100 - top}
        columns.append(tag("rect.bar", **{key: f"{value:.2f}%" for key, value in box.items()}))
        rows.append([f"{low:,} to {high:,}" if high > low else f"{low:,}", f"{share:.1%}"])
    return [_framed(description, along, up, 150, columns), _as_table([title, "Games"], rows)]


def _as_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> Element:
    return folded("Show as a table", table(heading, rows))


def _framed(description: str, along: Ruler, up: Ruler, height: int, drawn: Content) -> Content:
    x, y = along.scale.at, up.scale.at
    frame = [
        [tag("line.guide", x1=0, x2="100%", y1=y(at), y2=y(at)) for at, _ in up.ticks],
        [tag("text", text, x=-10, y=y(at), dy=4, text_anchor="end") for at, text in up.ticks],
        [tag("text", it, x=x(at), y="100%", dy=22, text_anchor="middle") for at, it in along.ticks],
    ]
    picture = tag("svg", frame, drawn, height=height, role="img", aria_label=description)
    return [tag("div.plot", picture), tag("p.note.along", along.title)]
