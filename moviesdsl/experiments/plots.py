"""Figures as charts. Importing this needs matplotlib, and is slow."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import nan
from pathlib import Path
from textwrap import wrap
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from moviesdsl.common.amounts import DOLLARS, Currency
from moviesdsl.common.diagnostics import listing, plural, printable
from moviesdsl.experiments.digits import FRACTION, PERCENT, RATE, Style, number, ordinal, style_of
from moviesdsl.experiments.figures import Figures, averaged_tracks, guesses, has_own_order
from moviesdsl.experiments.named_figures import NamedFigure, seat_figures, team_wins
from moviesdsl.experiments.report import brackets, caveats
from moviesdsl.experiments.sides import HOUSE, guests, house_names, seat_label

_TITLE_LETTERS = 90  # that fit across the narrowest chart
_MOST_CAVEATS = 4  # more would squeeze the panels
_STYLE: Any = {
    "text.parse_math": False,  # or what lies between two amounts of money is set as a formula
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@contextmanager
def in_our_style() -> Iterator[None]:
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a name with letters that the font lacks
        yield


def draw(runs: Sequence[Figures], path: Path) -> None:
    with in_our_style():
        chart(runs).savefig(path, dpi=120)


def chart(runs: Sequence[Figures]) -> Figure:
    first = runs[0]
    tracks = averaged_tracks(runs) if len(runs) > 1 else []
    has_order = has_own_order(runs)
    count = 2 + (len(runs) > 1) + has_order + len(tracks)
    rows = (count + 1) // 2
    figure = Figure(figsize=(11, 3.8 * rows), layout="constrained")
    figure.suptitle(caption(runs))
    cells = [*range(1, count), (count, 2 * rows)]  # an odd one out takes the whole row
    panels = (figure.add_subplot(rows, 2, place) for place in cells)
    _lengths(next(panels), runs)
    if len(runs) > 1:
        _means(next(panels), runs, [run["turns"] for run in runs], "Average length in turns")
    if teams := [team["name"] for team in first.get("teams", [])]:
        by_side = team_wins(teams)
    else:
        by_side = seat_figures([*map(seat_label, guests(first))], [])
    by_side += [
        it._replace(name=f"{it.name} ({HOUSE})") for it in seat_figures([], house_names(runs))
    ]
    _wins(next(panels), runs, by_side, f"Wins by {'team' if teams else 'seat'}")
    if has_order:
        places = range(max(len(run["openers"]) for run in runs))
        by_order = [NamedFigure(ordinal(n + 1), ("openers", n)) for n in places]
        _wins(next(panels), runs, by_order, "Wins by order of play")
    for n in tracks:
        tracked = [run["tracked"][n] for run in runs]
        _means(axes := next(panels), runs, tracked, tracked[0]["expression"])
        style = style_of(next(each["kind"] for each in tracked if "mean" in each), first)
        if style == PERCENT or (isinstance(style, Currency) and style != DOLLARS):
            label_amounts(axes, style)
    return figure


def caption(runs: Sequence[Figures]) -> str:
    games = plural(runs[0]["games"], "game") + (" of each" if len(runs) > 1 else "")
    return with_caveats(f"{runs[0]['title']}: {games}", runs)


def with_caveats(title: str, runs: Sequence[Figures]) -> str:
    """A chart is passed round without its report, so its title says what the report would."""
    if brackets(runs):
        title += ", with 95% intervals"
    notes = caveats(runs)
    if guessed := guesses(runs):
        notes.append(f"The bots only guessed at {listing(guessed, most=6)}.")
    return over_notes(title, notes[-_MOST_CAVEATS:])


def over_notes(title: str, notes: Sequence[str]) -> str:
    wrapped = (line for note in notes for line in wrap(note, _TITLE_LETTERS))
    return "\n".join(map(printable, [title, *wrapped]))


def points(axes: Any, places: Sequence[float], figures: Sequence[Figures], **style: Any) -> None:
    """Draws each figure that was measured as a dot, with a bar if it has an interval."""
    known = [
        (x, value, each["interval"] or (nan, nan))
        for x, each in zip(places, figures, strict=True)
        if (value := each.get("win_rate", each.get("mean"))) is not None
    ]
    errors = [[abs(interval[end] - value) for _, value, interval in known] for end in (0, 1)]
    xs, values = [x for x, _, _ in known], [value for _, value, _ in known]
    has_bars = any(each.get("interval") for each in figures)
    axes.errorbar(xs, values, errors if has_bars else None, fmt="o", capsize=3, **style)


def label_amounts(axes: Any, kind: Style) -> None:
    """Up the side, as a report would print them."""
    kind = kind if kind in (RATE, PERCENT) or isinstance(kind, Currency) else FRACTION
    axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: number(round(y, 9), kind)))


def name_places(axes: Any, names: Sequence[str]) -> None:
    slant = {"rotation": 30, "ha": "right"} if sum(map(len, names)) > 50 else {}
    step = 1 + len(names) // 15
    axes.set_xticks(range(0, len(names), step), list(map(printable, names[::step])), **slant)
    axes.set_xlim(-0.5, len(names) - 0.5)


def _lengths(axes: Any, runs: Sequence[Figures]) -> None:
    for n, run in enumerate(runs):
        if bins := run["turns"]["histogram"]:
            edges = [each["from"] - 0.5 for each in bins] + [bins[-1]["to"] + 0.5]
            # By the turn, because each run has bins of its own width.
            whole = (run["games"] - run["unfinished"]) * (edges[1] - edges[0])
            shares = [each["games"] / whole for each in bins]
            label = printable(run["rules"])
            axes.stairs(shares, edges, fill=len(runs) == 1, color=f"C{n}", lw=1.5, label=label)
    axes.set(title="How long games run", xlabel="Turns", ylabel="Games ending on each turn")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if 1 < len(runs) <= 10 and axes.has_data():
        axes.legend(frameon=False)


def _means(axes: Any, runs: Sequence[Figures], means: Sequence[Figures], title: str) -> None:
    for n, mean in enumerate(means):
        points(axes, [n], [mean], color=f"C{n}")
    name_places(axes, [run["rules"] for run in runs])
    axes.set_title(printable(title))


def _wins(axes: Any, runs: Sequence[Figures], wins: list[NamedFigure], title: str) -> None:
    levels = {each.fair_share(run) for each in wins for run in runs}
    if is_even := len(levels) == 1 and None not in levels:
        axes.axhline(*levels, color="grey", linestyle=":")
    for n, run in enumerate(runs):
        shift = 0.6 * ((n + 0.5) / len(runs) - 0.5)
        places = [x + shift for x in range(len(wins))]
        points(axes, places, [each.found(run) for each in wins], color=f"C{n}")
        for x, each in zip(places, wins, strict=True):
            if not is_even and (level := each.fair_share(run)) is not None:
                axes.hlines(level, x - 0.3 / len(runs), x + 0.3 / len(runs), "grey", ":")
    name_places(axes, [each.name for each in wins])
    axes.set_ylim(bottom=0)  # or noise fills the chart, and looks like a difference
    axes.set_title(title + " (dotted: an even share)" * (levels != {None}))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
