"""A sweep of two settings: a grid for each figure, with one setting down and the other across."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import listing
from moviesdsl.common.statistics import DOUBT, student
from moviesdsl.experiments import report
from moviesdsl.experiments.digits import PERCENT, RATE, Style, average, columns, number, style_of
from moviesdsl.experiments.figures import Figures, owning_to_guesses
from moviesdsl.experiments.named_figures import telling_figures
from moviesdsl.experiments.shape import shape_notes


def grid_figures(runs: Sequence[Figures], names: Sequence[str], across: int) -> Figures:
    """The runs come row by row, `across` to a row."""
    rows = [runs[start : start + across] for start in range(0, len(runs), across)]
    down, along = names
    tables = [
        {
            "name": each.name,
            "kind": each.kind(runs[0]),
            "cells": [[_cell(each.found(run)) for run in row] for row in rows],
        }
        for each in telling_figures(runs)
        if each.path[-1] != "score"  # a grid for each seat's would bury the rest
    ]
    grid = {
        "rows": {"name": down, "values": [row[0]["set"][down] for row in rows]},
        "columns": {"name": along, "values": [run["set"][along] for run in rows[0]]},
        "figures": tables,
    }
    return {"summary": owning_to_guesses(_summary(runs, names), runs), "grid": grid}


def _cell(found: Figures) -> Figures:
    return {"mean": found.get("win_rate", found.get("mean")), "interval": found.get("interval")}


def _summary(runs: Sequence[Figures], names: Sequence[str]) -> str:
    ended = sorted(
        (run for run in runs if run["games"] - run["unfinished"] > 1),
        key=lambda run: run["turns"]["mean"],
    )
    if len(ended) < 2:
        return "Too few games finished to compare their lengths."
    least, most = ended[0], ended[-1]
    is_replayed = any(run["repeats"] and not run["turns"]["interval"] for run in ended)
    if is_replayed:
        differs = least["turns"]["mean"] < most["turns"]["mean"]
    else:
        differs = any(_is_clear(run, len(runs)) for run in runs[1:])
    if not differs:
        return f"No clear change in length: games run about {average(least['turns'], '')} turns."

    def at(run: Figures) -> str:
        values = listing(f"{name} = {run['set'][name]}" for name in names)
        return f"{average(run['turns'], '')} turns, with {values}"

    games = "The few different games that were played" if is_replayed else "Games"
    return f"{games} run from {at(least)}, to {at(most)}."


def _is_clear(run: Figures, cells: int) -> bool:
    """Whether its length differs from the first cell's, allowing for the number of cells."""
    if not (interval := run["change"]["turns"]["interval"]):
        return bool(run["turns"]["interval"])  # it finishes where the first cell does not
    freedom = run["change"]["pairs"] - 1
    wider = student(freedom, DOUBT / (cells - 1)) / student(freedom, DOUBT)
    return bool(abs(sum(interval)) > (interval[1] - interval[0]) * wider)


def grid_report(runs: Sequence[Figures], figures: Figures) -> str:
    grid = figures["grid"]
    key = f"Down: {grid['rows']['name']}. Across: {grid['columns']['name']}."
    if report.brackets(runs):
        key += ' "Give or take" is the widest 95% interval in that grid.'
    heading = [report.games_of_each(runs), *report.caveats(runs), key]
    return report.paragraphs(
        [figures["summary"]],
        heading,
        *(_table(grid, each, style_of(each["kind"], runs[0])) for each in grid["figures"]),
        shape_notes(runs) + report.run_notes(runs),
    )


def _table(grid: Figures, figure: Figures, kind: Style) -> list[str]:
    cells = figure["cells"]
    intervals = [cell["interval"] for row in cells for cell in row if cell["interval"]]
    title = figure["name"]
    if widest := max(((high - low) / 2 for low, high in intervals), default=0):
        size = f"{widest * 100:.1f} points" if kind in (RATE, PERCENT) else number(widest, kind)
        title += f", give or take {size}"
    rows = [
        [value, *(average(cell, kind) for cell in row)]
        for value, row in zip(grid["rows"]["values"], cells, strict=True)
    ]
    return [title, *(f"  {line}" for line in columns([["", *grid["columns"]["values"]], *rows]))]
