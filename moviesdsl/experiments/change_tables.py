"""The tables of a comparison: every measure under each ruleset, and how it changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from moviesdsl.experiments.digits import average, columns, estimate
from moviesdsl.experiments.figures import Figures
from moviesdsl.experiments.named_figures import NamedFigure, telling_figures

_MEASURES_ACROSS = 2


class _Measure(NamedTuple):
    name: str
    cells: list[tuple[str, str]]  # for each run: its value, and its change from the first


def change_tables(runs: Sequence[Figures]) -> list[list[str]]:
    """Two rulesets stand side by side. More get a row each, under a few measures at a time."""
    measures = [_measure(each, runs) for each in telling_figures(runs)]
    labels = [run["rules"] for run in runs]
    if len(runs) == 2:
        rows = [[name, before, *after] for name, ((before, _), after) in measures]
        return [columns([["", *labels, "Change"], *rows])]
    tables = []
    for start in range(0, len(measures), _MEASURES_ACROSS):
        group = measures[start : start + _MEASURES_ACROSS]
        rows = [["", *(title for each in group for title in (each.name, "Change"))]]
        for place, label in enumerate(labels):
            rows.append([label, *(cell for each in group for cell in each.cells[place])])
        tables.append(columns(rows))
    return tables


def _measure(figure: NamedFigure, runs: Sequence[Figures]) -> _Measure:
    cells = [
        (
            average(figure.found(run), kind),
            estimate(figure.found(run["change"]), kind, is_change=True) if "change" in run else "",
        )
        for run, kind in zip(runs, map(figure.style, runs), strict=True)
    ]
    return _Measure(figure.name, cells)
