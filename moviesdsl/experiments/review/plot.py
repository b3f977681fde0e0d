"""A review as a picture. Importing this needs matplotlib, and is slow."""

from __future__ import annotations

from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from moviesdsl.common.diagnostics import printable
from moviesdsl.experiments.plots import in_our_style, over_notes
from moviesdsl.experiments.review.chart import is_gone
from moviesdsl.experiments.review.reviewer import Figures
from moviesdsl.experiments.review.sides import bounds, side_of, sides_of

_DASHES = ("-", "--", "-.", ":")
_COLOURS = {
    **{name: f"tab:{name}" for name in ("blue", "orange", "green", "red", "purple", "brown")},
    "pink": "tab:pink",
    "grey": "tab:gray",
    "yellow": "goldenrod",
    "cyan": "tab:cyan",
}


def draw(figures: Figures, path: Path) -> None:
    with in_our_style():
        chart(figures).savefig(path, dpi=120)


def _colours(names: list[str]) -> list[str]:
    """A player called Green is drawn in green, and no one else is."""
    own = [_COLOURS.get(name.lower()) for name in names]
    spare = cycle([each for each in _COLOURS.values() if each not in own] or ["black"])
    return [each or next(spare) for each in own]


def chart(figures: Figures) -> Figure:
    figure = Figure(figsize=(11, 5.5), layout="constrained")
    axes, chances = figure.add_subplot(), figures["chances"]
    sides, turns = sides_of(figures), [point["turn"] for point in chances]
    keys, colours = [], _colours([side.members[0] for side in sides])
    for place, side in enumerate(sides):
        own, colour = [*map(side.chance, chances)], colours[place]
        (line,) = axes.plot(turns, [each["mean"] for each in own], _DASHES[place % 4], color=colour)
        lows, highs = ([bounds(each)[end] for each in own] for end in (0, 1))
        is_in = [not is_gone(each) for each in own]
        axes.fill_between(turns, lows, highs, is_in, color=colour, alpha=0.15, linewidth=0)
        keys.append((line, side.name))
    swings = [
        (each["turn"], each["after"][side_of(figures, each["player"]).seats[0]], each["player"])
        for each in figures["swings"]["clear"]
    ]
    mistakes = [
        (each["turn"], each["chance"], player["name"])
        for player in figures["players"]
        for each in player["mistakes"]
    ]
    for marks, shape, label in ((swings, "o", "Big throw"), (mistakes, "X", "Costly decision")):
        for turn, chance, name in marks:
            colour = colours[sides.index(side_of(figures, name))]
            axes.plot(turn, chance, shape, color=colour, mec="black", ms=10)
        if marks:
            keys.append((axes.plot([], [], shape, color="white", mec="black", ms=10)[0], label))
    handles, labels = [key for key, _ in keys], [printable(label) for _, label in keys]
    legend = figure.legend(handles, ["?"] * len(keys), loc="outside right upper", frameon=False)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)  # given at the start, one that begins with _ would be left out
    title = f"{figures['title']}: chance of winning as an onlooker saw it"
    if not figures["method"]["replayed"]:
        title += ", with 95% intervals"
    axes.set(title=over_notes(title, [figures["caveat"] or ""]), xlabel="Turn", ylim=(-0.02, 1.02))
    axes.set_ylabel("Chance of winning, if bots play on")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    return figure
