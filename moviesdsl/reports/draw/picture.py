"""Draws a document's charts as one picture. Importing this needs matplotlib, and is slow."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle
from math import nan
from pathlib import Path
from textwrap import wrap
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from moviesdsl.common.amounts import Currency
from moviesdsl.common.diagnostics import printable
from moviesdsl.common.statistics import Estimate
from moviesdsl.experiments.digits import FRACTION, PERCENT, RATE, Style, number
from moviesdsl.reports import document as d

Axes = Any
Panel = Callable[[Axes], None]
_TITLE_LETTERS = 110  # that fit across the picture
_MOST_NOTES = 4  # more would squeeze the panels
_MOST_IN_A_KEY = 10  # after which the colours come round again
_HEADROOM = 1.06  # so that the top dot is not cut
_STYLE: Any = {
    "text.parse_math": False,  # or what lies between two amounts of money is set as a formula
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_DASHES = ("-", "--", "-.", ":")
_COLOURS = {
    **{name: f"tab:{name}" for name in ("blue", "orange", "green", "red", "purple", "brown")},
    "pink": "tab:pink",
    "grey": "tab:gray",
    "yellow": "goldenrod",
    "cyan": "tab:cyan",
}


def save_picture(document: d.Document, path: Path) -> None:
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a name with letters that the font lacks
        picture(document).savefig(path, dpi=120)


def picture(document: d.Document) -> Figure:
    panels, caption = list(_panels(document.body)), _caption(document)
    rows = (len(panels) + 1) // 2
    height = 0.25 * len(caption) + (5 if rows == 1 else 0.4 + 3.2 * rows)
    figure = Figure(figsize=(11, height), layout="constrained")
    figure.suptitle("\n".join(map(printable, caption)))
    for place, panel in enumerate(panels, 1):
        cells = (place, 2 * rows) if place == len(panels) else place  # an odd one fills its row
        panel(figure.add_subplot(rows, 2, cells))
    return figure


def _caption(document: d.Document) -> list[str]:
    """Says what was found, cautions first: a picture is passed round without its report."""
    said = d.blocks([document.findings, document.method], "picture")
    notes = [each for each in said if isinstance(each, d.Paragraph)]
    notes.sort(key=lambda each: each.role != "warning")
    texts = (
        f"{d.heading_of(it.lead)}: {it.text}" if it.lead else it.text for it in notes[:_MOST_NOTES]
    )
    title = f"{document.title}, with 95% intervals" if document.has_intervals else document.title
    return [title, *(line for text in texts for line in wrap(text, _TITLE_LETTERS))]


def _panels(content: d.Blocks, within: str = "") -> Iterator[Panel]:
    for block in d.blocks(content, "picture"):
        match block:
            case d.Group("section" | "card" as role, title):
                yield from _panels(block.content, f"{title}: " if role == "card" else "")
            case d.Bars():
                yield from _bar_panels(block, within)
            case d.Histogram():
                yield partial(_histogram, block)
            case d.Distribution():
                yield partial(_distribution, block)
            case d.Curve():
                yield partial(_curve, block)
            case d.Timeline():
                yield partial(_timeline, block)
            case d.Grid(title, down, across):
                lines = dict(zip(across.values, zip(*block.cells, strict=True), strict=True))
                yield partial(_dots, title, down, lines, across.name)


def _bar_panels(bars: d.Bars, within: str) -> Iterator[Panel]:
    families: dict[str, dict[str, Sequence[d.Cell]]] = {}
    labels = [it if bars.along else d.heading_of(it) for it in bars.labels]
    for each in bars.series:
        if each.family:
            families.setdefault(each.family[0], {})[each.family[1]] = each.cells
            continue
        title = within + (f"{each.title} by {bars.heading.lower()}" if bars.heading else each.title)
        for kind in dict.fromkeys(cell.kind for cell in each.cells if cell.kind):
            places = [n for n, cell in enumerate(each.cells) if cell.kind in (kind, "")]
            axis = d.Axis("", [labels[n] for n in places])
            yield partial(_dots, title, axis, {"": [each.cells[n] for n in places]}, "")
    for title, members in families.items():
        by_label = enumerate(labels)
        lines = {f"{it}{' ' * n}": [each[n] for each in members.values()] for n, it in by_label}
        yield partial(_dots, title, d.Axis("", list(members)), lines, "")


def _dots(
    title: str, along: d.Axis, lines: Mapping[str, Sequence[d.Cell]], key: str, axes: Axes
) -> None:
    """Draws a dot for each cell, in a colour for each line. A key with a title joins them up."""
    width, kind = (0.2 if key else 0.6) / len(lines), next(iter(lines.values()))[-1].kind
    handles, has_levels = [], False
    for n, cells in enumerate(lines.values()):
        places = [x + width * (n + 0.5 - len(lines) / 2) for x in range(len(cells))]
        colour = f"C{n % 10}" if len(lines) > 1 else "black"  # a colour stands for one ruleset
        points = [(x, cell.figure) for x, cell in zip(places, cells, strict=True)]
        handles.append(_points(axes, points, color=colour, linestyle="-" if key else ""))
        for x, cell in zip(places, cells, strict=True):
            if cell.fair_share is not None:
                axes.hlines(cell.fair_share, x - width / 2, x + width / 2, "grey", ":")
                has_levels = True
    slant = {"rotation": 30, "ha": "right"} if sum(map(len, along.values)) > 50 else {}
    step, count = 1 + len(along.values) // 15, len(along.values)
    axes.set_xticks(range(0, count, step), [*map(printable, along.values[::step])], **slant)
    title += " (dotted: a fair share)" if has_levels else ""
    axes.set(title=printable(title), xlabel=along.name, xlim=(-0.5, count - 0.5))
    axes.yaxis.set_major_formatter(_amounts(kind))
    low, high = axes.get_ylim()  # taken to 0, or noise fills the chart and looks like a difference
    axes.set_ylim(0 if kind == RATE else min(0, low * _HEADROOM), max(0, high * _HEADROOM))
    _key(axes, handles, list(lines), title=key or None)


def _points(axes: Axes, points: Sequence[tuple[float, Estimate]], **style: Any) -> Any:
    """Draws each figure that was measured as a dot, with a bar if it has an interval."""
    known = [(x, it.mean, it.interval or (nan, nan)) for x, it in points if it.mean is not None]
    errors = [[abs(interval[end] - mean) for _, mean, interval in known] for end in (0, 1)]
    xs, means = [x for x, _, _ in known], [mean for _, mean, _ in known]
    has_bars = any(each.interval for _, each in points)
    return axes.errorbar(xs, means, errors if has_bars else None, fmt="o", capsize=3, **style)


def _amounts(kind: Style) -> FuncFormatter:
    """Labels an axis as a report would print its figures."""
    kind = kind if kind in (RATE, PERCENT) or isinstance(kind, Currency) else FRACTION
    return FuncFormatter(lambda value, _: number(round(value, 9), kind))


def _key(axes: Axes, handles: Sequence[Any], names: Sequence[str], **style: Any) -> None:
    if 1 < len(names) <= _MOST_IN_A_KEY + len(_DASHES):
        key = axes.legend(handles, ["?"] * len(names), frameon=False, fontsize="small", **style)
        for text, name in zip(key.get_texts(), names, strict=True):
            text.set_text(printable(name))  # given at the start, one that begins with _ is left out


def _histogram(histogram: d.Histogram, axes: Axes) -> None:
    shown, handles = [each for each in histogram.bins if each[1]], []
    for n, (_, bins) in enumerate(histogram.bins):
        if bins:
            edges = [each.low - 0.5 for each in bins] + [bins[-1].high + 0.5]
            # By the turn, because each has bins of its own width.
            whole = sum(each.games for each in bins) * (edges[1] - edges[0])
            shares, colour = [each.games / whole for each in bins], f"C{n % 10}"
            handles.append(axes.stairs(shares, edges, fill=len(shown) == 1, color=colour, lw=1.5))
    axes.set(title=histogram.title, xlabel=histogram.along, ylabel="Games ending on each")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    _key(axes, handles, [d.heading_of(label) for label, _ in shown])


def _distribution(block: d.Distribution, axes: Axes) -> None:
    places = range(len(block.outcomes))
    axes.barh(places, [it.chance for it in block.outcomes])
    axes.set_yticks(places, [printable(it.label) for it in block.outcomes])
    axes.set(ylabel=block.heading[0], xlabel=block.heading[1])
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _curve(curve: d.Curve, axes: Axes) -> None:
    keys = {
        trace.name: _points(axes, trace.points, linestyle="-" if trace.is_joined else "")
        for trace in curve.traces
        if trace.points
    }
    if curve.aim:
        level, within = curve.aim
        keys["the aim"] = axes.axhline(level, color="grey", linestyle=":")
        axes.axhspan(level - within, level + within, color="0.93", zorder=0)
    axes.set(xlabel=curve.along, ylabel=printable(curve.title.strip("`")))
    is_whole = curve.along_kind != PERCENT
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=is_whole, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_amounts(curve.along_kind))
    axes.yaxis.set_major_formatter(_amounts(curve.kind))
    _key(axes, list(keys.values()), list(keys))


def _timeline(timeline: d.Timeline, axes: Axes) -> None:
    names, handles, signs = [each.name for each in timeline.traces], [], dict[str, str]()
    for trace, colour, dashes in zip(timeline.traces, _colours(names), cycle(_DASHES)):
        turns, shares = zip(*trace.points, strict=True)
        handles += axes.plot(turns, [each.mean or 0 for each in shares], dashes, color=colour)
        lows, highs = zip(*(each.bounds for each in shares), strict=True)
        is_in = [each.mean is not None for each in shares]
        axes.fill_between(turns, lows, highs, is_in, color=colour, alpha=0.15, linewidth=0)
        for mark in trace.marks:
            shape = signs.setdefault(mark.meaning, "oX"[len(signs) % 2])
            axes.plot(mark.x, mark.y, marker=shape, color=colour, mec="black", ms=10)
    for shape in signs.values():
        handles += axes.plot([], [], shape, color="white", mec="black", ms=10)
    axes.set(title=timeline.title, xlabel="Turn", ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    _key(axes, handles, [*names, *signs], loc="upper left", bbox_to_anchor=(1, 1))


def _colours(names: list[str]) -> list[str]:
    """Draws a player called Green in green, and no one else."""
    own = [_COLOURS.get(name.lower().partition(" ")[0]) for name in names]
    spare = cycle([each for each in _COLOURS.values() if each not in own] or ["black"])
    return [each or next(spare) for each in own]
