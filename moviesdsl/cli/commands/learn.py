"""`movies learn`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.common import limits
from moviesdsl.common.options import Jobs, Option, whole_number


def run(
    rules: options.RulesArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .rules file to write.")],
    stacked: options.With = None,
    settings: options.Set = None,
    players: Annotated[
        int | None,
        Option(metavar="N", read=whole_number(1), help="How many play."),
    ] = None,
    games: Annotated[
        int | None,
        Option(
            metavar="N",
            read=whole_number(1, 10**12),
            help="How many games to learn from. If left out, about two minutes' worth.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        Option(
            metavar="N",
            read=whole_number(-limits.NUMBER, limits.NUMBER),
            help="The same seed learns the same lines.",
        ),
    ] = None,
    jobs: Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Work out how to play well, and write that down as a strategy to read and play against.

    Example: movies learn official --players 2 --out learned.rules
    """
    from moviesdsl.cli.run_lesson import run_lesson
    from moviesdsl.cli.run_study import Entrant

    if out.suffix.lower() != ".rules":
        raise typer.BadParameter("Give a name that ends in .rules.", param_hint="--out")
    entrant = Entrant(rules, rules, stacked or [], settings or [])
    run_lesson(entrant, out, players, games, seed, jobs, as_json)
