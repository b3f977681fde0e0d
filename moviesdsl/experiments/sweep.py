"""`sweep`: a run for each value of a setting, or for each pair of values of two."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from moviesdsl.common.diagnostics import listing
from moviesdsl.common.statistics import DOUBT, Estimate, student
from moviesdsl.experiments.caveats import owning_to_guesses
from moviesdsl.experiments.digits import number
from moviesdsl.experiments.named_figures import NamedFigure, telling_figures
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.results import Comparison, Run
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.simulation import play_study
from moviesdsl.experiments.vary import read_vary


@dataclass
class Varied:
    name: str
    values: list[str]


@dataclass
class GridFigure:
    name: str
    kind: str
    cells: list[list[Estimate]]


@dataclass
class Grid:
    rows: Varied
    columns: Varied
    figures: list[GridFigure]


@dataclass
class GridSweep(Comparison):
    """A sweep of two settings, whose runs come row by row."""

    summary: str
    grid: Grid


def sweep(
    spec: RulesSpec, vary: list[str], options: StudyOptions, observer: Observer
) -> Comparison:
    """Gives a GridSweep if there are two settings to vary."""
    sides = read_vary(vary, spec.load().ruleset.currency)
    runs = play_study([replace(spec, varied=cell) for cell in product(*sides)], options, observer)
    if len(sides) == 1:
        return Comparison(runs)
    (down, along), across = runs[0].study.varied, len(sides[1])
    rows = [runs[start : start + across] for start in range(0, len(runs), across)]
    figures = [
        GridFigure(each.name, each.kind(runs[0]), [[_cell(each, it) for it in row] for row in rows])
        for each in telling_figures(runs)
        if not each.is_score  # a grid for each seat's would bury the rest
    ]
    grid = Grid(
        Varied(down, [row[0].set[down] for row in rows]),
        Varied(along, [run.set[along] for run in rows[0]]),
        figures,
    )
    summary, strength = owning_to_guesses(_summary(runs), runs), runs[0].strength
    return GridSweep(runs, strength.qualified(summary) if strength else summary, grid)


def _cell(figure: NamedFigure, run: Run) -> Estimate:
    found = figure.found_in(run)
    return Estimate(found.mean, found.interval)


def _summary(runs: Sequence[Run]) -> str:
    ended = sorted((run for run in runs if run.finished > 1), key=lambda run: run.turns.mean or 0)
    if len(ended) < 2:
        return "Too few games finished to compare their lengths."
    least, most = ended[0], ended[-1]
    is_replayed = any(run.repeats and not run.turns.interval for run in ended)
    if is_replayed:
        differs = least.turns.mean != most.turns.mean
    else:
        differs = any(_is_clear(run, len(runs)) for run in runs[1:])
    if not differs:
        return f"No clear change in length: games run about {number(least.turns.mean)} turns."

    def at(run: Run) -> str:
        values = listing(f"{name} = {run.set[name]}" for name in run.study.varied)
        return f"{number(run.turns.mean)} turns, with {values}"

    games = "The few different games that were played" if is_replayed else "Games"
    return f"{games} run from {at(least)}, to {at(most)}."


def _is_clear(run: Run, cells: int) -> bool:
    """Whether its length differs from the first cell's, allowing for the number of cells."""
    if not (run.change and (interval := run.change.turns.interval)):
        return bool(run.turns.interval)  # it finishes where the first cell does not
    freedom = run.change.pairs - 1
    wider = student(freedom, DOUBT / (cells - 1)) / student(freedom, DOUBT)
    return abs(sum(interval)) > (interval[1] - interval[0]) * wider
