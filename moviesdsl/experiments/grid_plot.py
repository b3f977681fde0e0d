"""A sweep of two settings as charts. Importing this needs matplotlib, and is slow."""

from __future__ import annotations

from matplotlib.figure import Figure

from moviesdsl.common.diagnostics import printable
from moviesdsl.experiments.digits import RATE, style_of
from moviesdsl.experiments.figures import Figures
from moviesdsl.experiments.plots import caption, label_amounts, name_places, points


def chart(figures: Figures) -> Figure:
    """A panel for each figure, with the first setting along it and a line for each of the other."""
    grid, first = figures["grid"], figures["runs"][0]
    along, lines, rows = grid["rows"], grid["columns"], (len(grid["figures"]) + 1) // 2
    figure = Figure(figsize=(11, 0.6 + 3 * rows), layout="constrained")
    figure.suptitle(caption(figures["runs"]))
    for place, each in enumerate(grid["figures"], 1):
        axes = figure.add_subplot(rows, 2, place)
        for n, cells in enumerate(zip(*each["cells"], strict=True)):
            shift = 0.2 * ((n + 0.5) / len(lines["values"]) - 0.5)
            places, label = [x + shift for x in range(len(cells))], printable(lines["values"][n])
            points(axes, places, cells, color=f"C{n}", linestyle="-", label=label)
        name_places(axes, along["values"])
        label_amounts(axes, style_of(each["kind"], first))
        axes.set(title=printable(each["name"]), xlabel=along["name"])
        if each["kind"] == RATE:
            axes.set_ylim(bottom=0)  # or noise fills the chart, and looks like a difference
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, title=lines["name"], loc="outside right upper", frameon=False)
    return figure
