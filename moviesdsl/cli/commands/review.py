"""`movies review`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.commands.simulate import Html, Plot
from moviesdsl.common import limits
from moviesdsl.common.options import Jobs, Option, whole_number


def run(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A game's log, finished or not.")],
    seed: Annotated[
        int,
        Option(
            metavar="N",
            read=whole_number(-limits.NUMBER, limits.NUMBER),
            help="Another seed gives a second opinion.",
        ),
    ] = 0,
    jobs: Jobs = None,
    plot: Plot = None,
    html: Html = None,
    as_json: options.Json = False,
) -> None:
    """Look back on a game: who was winning, which throws swung it, and which decisions cost most.

    Example: movies review game.json --plot game.png
    """
    from moviesdsl.cli.run_review import run_review

    run_review(log, seed, jobs, plot, html, as_json)
