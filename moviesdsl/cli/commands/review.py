"""`movies review`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli.options import Json
from moviesdsl.cli.output import tell
from moviesdsl.cli.reporting import Terminal, present
from moviesdsl.common.options import Jobs, Option, read_seed
from moviesdsl.experiments.options import Html, Plot, check_report_files
from moviesdsl.experiments.review.reviewer import review
from moviesdsl.experiments.workers import core_count
from moviesdsl.play.logs.journal import read_saved
from moviesdsl.play.logs.saving import last_played
from moviesdsl.reports.review import review_report

_LOG = "A game's log, finished or not. If left out, the last game that was played."


def run(
    log: Annotated[Path | None, typer.Argument(metavar="[LOG]", help=_LOG)] = None,
    seed: Annotated[int, Option("Another seed gives a second opinion.", "N", read_seed)] = 0,
    jobs: Jobs = None,
    plot: Plot = None,
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Look back on a game: who was winning, which throws swung it, and which decisions cost most.

    Example: movies review game.json --plot game.png
    """
    check_report_files(plot, html)
    if not log:
        tell(f"Reviewing {(log := last_played())}")
    try:
        found = review(read_saved(log), seed, jobs or core_count(), Terminal())
    except KeyboardInterrupt:
        tell("Stopped before the review was done.")
        raise
    present(found, review_report, as_json, plot, html)
