"""Reviews one log, and shows or saves what was found."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path

from moviesdsl.cli.output import is_terminal, show, show_json, tell
from moviesdsl.cli.progress import Progress
from moviesdsl.cli.result_files import check_page, check_plot, saving
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments.review import chart, report
from moviesdsl.experiments.review.reviewer import Figures, review
from moviesdsl.experiments.review.sides import sides_of
from moviesdsl.experiments.workers import core_count
from moviesdsl.play.logs.journal import read_saved

_NARROWEST, _USUAL_WIDTH, _WIDEST = 30, 80, 120


def run_review(
    path: Path, seed: int, jobs: int | None, plot: Path | None, html: Path | None, as_json: bool
) -> None:
    if plot:
        check_plot(plot)
    if html:
        check_page(html)
    log = read_saved(path)
    rules = log.rules()
    try:
        with Progress("Reviewing") as progress:
            figures = review(log, rules, seed, jobs or core_count(), progress.show)
    except KeyboardInterrupt:
        tell("Stopped before the review was done.")
        raise
    if figures["method"]["engine"] == "python":
        reason = why_not_native()
        why = (
            f"wasmtime cannot be loaded ({reason})" if reason else "these rules are too big for it"
        )
        tell(f"note: Without the native engine, this rests on far fewer games: {why}.")
    show_json(figures) if as_json else _show_report(figures)
    if plot:
        from moviesdsl.experiments.review.plot import draw

        with saving(plot):
            draw(figures, plot)
    if html:
        from moviesdsl.cli.save_page import save_review

        save_review(html, figures, rules)


def _show_report(figures: Figures) -> None:
    is_fitted = is_terminal(sys.stdout)
    width = shutil.get_terminal_size().columns if is_fitted else _USUAL_WIDTH
    width = min(max(width, _NARROWEST), _WIDEST)

    def say(lines: Iterable[str], colour: str = "") -> None:
        for line in lines:
            indent = " " * (len(line) - len(line.lstrip()))
            wrapped = textwrap.fill(line, width - 1, subsequent_indent=indent + "  " * bool(indent))
            show(wrapped if is_fitted else line, colour)

    if figures["caveat"]:
        say([figures["caveat"]], "yellow")
    say([report.headline(figures)], "bold")
    if len(sides_of(figures)) == 1:
        return
    if figures["chances"]:
        show("\nChance of winning", "bold")
        for line in [
            *chart.strips(figures, width - 1, _blocks()),
            "",
            *chart.table(figures, width),
        ]:
            show(line)
    show("\nThrows that swung it", "bold")
    say(report.swings(figures))
    show("\nDecisions", "bold")
    for player in figures["players"]:
        say(report.decisions(player))
    show()
    say([report.method(figures)])


def _blocks() -> str:
    try:
        chart.BLOCKS.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return chart.PLAIN_BLOCKS
    return chart.BLOCKS
