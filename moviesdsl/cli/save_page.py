"""`--html`: each command's figures go to its page. This is imported only when one is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from moviesdsl.cli.output import tell
from moviesdsl.common.files import write_safely
from moviesdsl.engine.loader import Rules
from moviesdsl.experiments.figures import Figures
from moviesdsl.experiments.study import Trial
from moviesdsl.reports.pages.audit import audit_page
from moviesdsl.reports.pages.comparison import comparison_page, grid_page, sweep_page
from moviesdsl.reports.pages.review import review_page
from moviesdsl.reports.pages.simulation import simulation_page
from moviesdsl.reports.pages.tuning import tuning_page
from moviesdsl.reports.rulebook.book import Book, changes


def save_study(
    path: Path, runs: list[Figures], trials: Sequence[Trial], varied: Sequence[str]
) -> None:
    if varied:
        _save(path, sweep_page(runs, _changes(trials[0], varied), varied[0]))
    elif len(runs) > 1:
        _save(path, comparison_page(runs, [_changes(trial) for trial in trials]))
    else:
        _save(path, simulation_page(runs[0], _changes(trials[0])))


def save_grid(path: Path, figures: Figures, trial: Trial, varied: Sequence[str]) -> None:
    _save(path, grid_page(figures, _changes(trial, varied)))


def save_tuning(path: Path, tuning: Figures, trial: Trial) -> None:
    _save(path, tuning_page(tuning, _changes(trial, [tuning["name"]])))


def save_audit(path: Path, audit: Figures, trial: Trial) -> None:
    _save(path, audit_page(audit, _changes(trial)))


def save_review(path: Path, figures: Figures, rules: Rules) -> None:
    _save(path, review_page(figures, changes(rules)))


def _changes(trial: Trial, varied: Sequence[str] = ()) -> Book:
    """Without what the bots learned, which is no rule, nor a setting that had many values."""
    files = trial.files[:-1] if trial.adaptation else trial.files
    settings = tuple(each for each in trial.settings if each[0] not in varied)
    return changes(replace(trial, files=files, settings=settings).rules([]))


def _save(path: Path, page: str) -> None:
    write_safely(path, page)
    tell(f"Saved {path}. Open it in a browser, or send it on.")
