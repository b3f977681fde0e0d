"""`movies standings`."""

from __future__ import annotations

from typing import Annotated

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import tell
from moviesdsl.cli.progress import Progress
from moviesdsl.cli.reporting import present
from moviesdsl.common.diagnostics import Mistake, mistake
from moviesdsl.experiments.standings import League
from moviesdsl.play.logs.saving import data_folder
from moviesdsl.reports.standings import standings_report


def run(
    logs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LOG...]", help="Logs, or folders of them. If left out, your saved games."
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Draw up a league table over saved games.

    Example: movies standings game-nights/
    """
    league, names = League(), []
    for given in logs or [_saved_games()]:
        try:
            names += options.files_in([given], ".json")
        except Mistake as slip:
            league.leave_out(given, "unreadable", slip.diagnostics[0].message)
    with Progress("Reading the games") as progress:
        for done, name in enumerate(names, 1):
            league.add(name)
            progress.show(done / len(names))
    found = league.standings()
    present(found, standings_report if found.games else None, as_json)
    for each in found.left_out:
        tell(f"note: {each.log} is left out. {each.message}")
    if not found.games:
        cure = "Finish one with `movies resume`, or name other logs."
        raise mistake(None, "There is no finished game to count.", cure)


def _saved_games() -> str:
    if not any(data_folder().glob("*.json")):
        cure = "Play one with `movies play official`, or name some logs."
        raise mistake(None, f"No games have been saved in {data_folder()}.", cure)
    return str(data_folder())
