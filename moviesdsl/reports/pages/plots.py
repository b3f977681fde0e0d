"""Charts with two axes. Only their lines stretch, so text is the same size on any screen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from moviesdsl.experiments.digits import PERCENT, RATE, Style
from moviesdsl.experiments.figures import Figures
from moviesdsl.reports.pages.bars import mean_of, scale_for
from moviesdsl.reports.pages.markup import Content, folded, table, tag
from moviesdsl.reports.pages.scale import Scale

Point = tuple[float, Figures]
_MOST_DOTS = 30


class Axis(NamedTuple):
    title: str
    scale: Scale
    ticks: list[tuple[float, str]]

    @classmethod
    def of_whole_numbers(cls, title: str, values: Sequence[float], kind: Style = "number") -> Axis:
        scale = Scale.around(values)
        return cls(title, scale, scale.ticks(kind, scale.step(is_whole=kind != PERCENT)))

    @classmethod
    def upright(cls, scale: Scale, kind: Style) -> Axis:
        step = 0.25 if scale == (0, 1) and kind == RATE else scale.step()
        scale = scale if step == 0.25 else scale.rounded_out()
        return cls("", Scale(scale.high, scale.low), scale.ticks(kind, step))


class Mark(NamedTuple):
    x: float
    y: float
    sign: str  # a letter or none, which the text nearby explains


def curve(
    description: str,
    along: Axis,
    points: Sequence[Point],
    kind: Style,
    level: float | None = None,
    marks: Sequence[Mark] = (),
    height: int = 180,
) -> Content:
    """A line in the band of its intervals, broken where nothing was measured."""
    more = [] if level is None else [level]
    up = Axis.upright(scale_for((figure for _, figure in points), kind, *more), kind)
    x, y = along.scale.at, up.scale.at
    stretched = tag(
        "svg", _paths(points, along, up), viewBox="0 0 100 100", preserveAspectRatio="none"
    )
    dots = [
        tag("circle.dot", cx=x(place), cy=y(mean), r=3)
        for place, figure in points
        if (mean := mean_of(figure)) is not None and len(points) <= _MOST_DOTS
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


def _paths(points: Sequence[Point], along: Axis, up: Axis) -> Iterator[Element]:
    def through(places: Sequence[tuple[float, float]]) -> str:
        return "M" + "L".join(f"{along.scale.share(x):g} {up.scale.share(y):g}" for x, y in places)

    for is_known, group in groupby(points, lambda point: mean_of(point[1]) is not None):
        if is_known:
            known = [(x, mean_of(it) or 0, it.get("interval")) for x, it in group]
            lows, highs = ([(x, i[end] if i else y) for x, y, i in known] for end in (0, 1))
            yield tag("path.band", d=through(lows + highs[::-1]) + "Z")
            yield tag("path.line", d=through([(x, y) for x, y, _ in known]))


def histogram(description: str, title: str, bins: Sequence[Figures]) -> Content:
    games = sum(each["games"] for each in bins)
    along = Axis.of_whole_numbers(title, [bins[0]["from"] - 0.5, bins[-1]["to"] + 0.5])
    up = Axis.upright(Scale(0, max(each["games"] for each in bins) / games), RATE)
    width, columns, rows = 100 / len(bins), [], []
    for n, each in enumerate(bins):
        share, low, high = each["games"] / games, each["from"], each["to"]
        top = up.scale.share(share)
        box = {"x": (n + 0.05) * width, "y": top, "width": 0.9 * width, "height": 100 - top}
        columns.append(tag("rect.bar", **{key: f"{value:.2f}%" for key, value in box.items()}))
        rows.append([f"{low:,}" + f" to {high:,}" * (high > low), f"{share:.1%}"])
    return [_framed(description, along, up, 150, columns), as_table([title, "Games"], rows)]


def as_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> Element:
    return folded("Show as a table", table(heading, rows))


def _framed(description: str, along: Axis, up: Axis, height: int, drawn: Content) -> Content:
    x, y = along.scale.at, up.scale.at
    frame = [
        [tag("line.guide", x1=0, x2="100%", y1=y(at), y2=y(at)) for at, _ in up.ticks],
        [tag("text", text, x=-10, y=y(at), dy=4, text_anchor="end") for at, text in up.ticks],
        [tag("text", it, x=x(at), y="100%", dy=22, text_anchor="middle") for at, it in along.ticks],
    ]
    picture = tag("svg", frame, drawn, height=height, role="img", aria_label=description)
    return [tag("div.plot", picture), tag("p.note.along", along.title)]
