"""What `sweep` does with a second `--vary`."""

from __future__ import annotations

import typer

from moviesdsl.cli.output import show, show_json
from moviesdsl.cli.result_files import saving
from moviesdsl.cli.run_study import Entrant, Request, all_runs, play_study
from moviesdsl.experiments import report
from moviesdsl.experiments.grid import grid_figures, grid_report


def run_grid(entrants: list[Entrant], across: int, request: Request) -> None:
    """The entrants come row by row, `across` to a row."""
    planned, totals, runs = play_study(entrants, request, is_comparison=True)
    figures = grid_figures(runs, planned.varied, across) | all_runs(runs)
    if request.as_json:
        show_json(figures)
    elif totals.games:
        show(grid_report(runs, figures))
        if closing := report.closing(runs):
            show(closing)
    if request.plot and totals.games:
        from moviesdsl.experiments.grid_plot import chart
        from moviesdsl.experiments.plots import in_our_style

        with saving(request.plot), in_our_style():
            chart(figures).savefig(request.plot, dpi=120)
    if request.html and totals.games:
        from moviesdsl.cli.save_page import save_grid

        save_grid(request.html, figures, planned.trials[0], planned.varied)
    if totals.is_interrupted or totals.breakdown:
        raise typer.Exit(130 if totals.is_interrupted else 1)
