"""`movies standings`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import show, show_json, tell
from moviesdsl.common.diagnostics import Mistake, mistake, plural

Figures = dict[str, Any]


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
    from moviesdsl.cli.progress import Progress
    from moviesdsl.experiments.standings import League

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
    figures = league.figures()
    if as_json:
        show_json(figures)
    elif figures["games"]:
        show("\n".join(_report(figures)))
    for each in figures["left_out"]:
        tell(f"note: {each['log']} is left out. {each['message']}")
    if not figures["games"]:
        cure = "Finish one with `movies resume`, or name other logs."
        raise mistake(None, "There is no finished game to count.", cure)


def _saved_games() -> str:
    from moviesdsl.play.logs.saving import data_folder

    if not any(data_folder().glob("*.json")):
        cure = "Play one with `movies play official`, or name some logs."
        raise mistake(None, f"No games have been saved in {data_folder()}.", cure)
    return str(data_folder())


def _report(figures: Figures) -> Iterator[str]:
    if len(figures["by_game"]) > 1:
        yield from _table("All games", figures)
    for each in figures["by_game"]:
        yield from _table(each["title"], each)
    yield "An even share is the win rate that luck alone would give, at those tables."
    if any(player["shared_wins"] for player in figures["players"]):
        yield "A win that was shared with a rival counts as a fraction."


def _table(title: str, figures: Figures) -> list[str]:
    from moviesdsl.experiments.digits import columns

    players = figures["players"]
    rows = [
        ["", "Player", "Games", "Wins", "Win rate", "Even share", "Average place", "Best score"]
    ]
    rows += [
        [
            f"{it['rank']}.",
            it["name"] + f" ({', '.join(it['kinds'])})" * ("human" not in it["kinds"]),
            f"{it['games']:,}",
            f"{it['wins']:,.2f}".rstrip("0").rstrip("."),
            f"{it['win_rate']:.0%}",
            f"{it['even_share']:.0%}",
            f"{it['average_place']:.1f}",
            it.get("best_score_shown") or "-",
        ]
        for it in players
    ]
    has_scores = any(it.get("best_score_shown") for it in players)
    lines = columns([row if has_scores else row[:-1] for row in rows])
    return [f"{title}: {plural(figures['games'], 'game')}", *lines, ""]
