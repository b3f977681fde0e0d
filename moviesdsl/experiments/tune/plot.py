"""The curve that a search found. Importing this needs matplotlib, and is slow."""

from __future__ import annotations

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from moviesdsl.common.diagnostics import printable
from moviesdsl.experiments.digits import PERCENT
from moviesdsl.experiments.figures import Figures
from moviesdsl.experiments.plots import label_amounts, points, with_caveats
from moviesdsl.experiments.tune.report import aim_style, shown


def chart(tuning: Figures) -> Figure:
    aim, figure = tuning["aim"], Figure(figsize=(9, 5), layout="constrained")
    axes = figure.add_subplot()
    axes.axhline(aim["target"], color="grey", linestyle=":", label="the aim")
    axes.axhspan(aim["target"] - aim["within"], aim["target"] + aim["within"], color="0.93")
    for key, label, line in (("tried", "tried", "-"), ("checks", "on fresh seeds", "")):
        if found := tuning[key]:
            points(axes, [each["value"] for each in found], found, label=label, linestyle=line)
    axes.set(xlabel=tuning["name"], ylabel=printable(aim["figure"]))
    axes.set_title(with_caveats(tuning["title"], [tuning["run"]] if tuning["run"] else []))
    places = 4 if tuning["kind"] == PERCENT else None
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=not places, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: shown(tuning, round(x, places))))
    label_amounts(axes, aim_style(tuning))
    axes.legend(frameon=False)
    return figure
