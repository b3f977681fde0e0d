"""The report of `standings`."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import plural
from moviesdsl.experiments.standings import GameStanding, Standing, Standings
from moviesdsl.reports import document as d

_HEADING = ["", "Player", "Games", "Wins", "Win rate", "Even share", "Average place"]


def standings_report(standings: Standings) -> d.Document:
    tables = [_table(each.title, each.games, each.players) for each in standings.by_game]
    if len(tables) > 1:
        tables.insert(0, _table("All games", standings.games, standings.players))
    notes = ["An even share is the win rate that luck alone would give, at those tables."]
    if any(player.shared_wins for player in standings.players):
        notes.append("A win that was shared with a rival counts as a fraction.")
    return d.Document("Who wins most?", "Standings", None, tables, notes=notes)


def _table(title: str, games: int, players: Sequence[Standing]) -> d.Group:
    rows = [
        [
            f"{it.rank}.",
            it.name if "human" in it.kinds else f"{it.name} ({', '.join(it.kinds)})",
            f"{it.games:,}",
            f"{it.wins:,.2f}".rstrip("0").rstrip("."),
            f"{it.win_rate:.0%}",
            f"{it.even_share:.0%}",
            f"{it.average_place:.1f}",
        ]
        for it in players
    ]
    table, scores = d.Table(_HEADING, rows), [*map(_best_score, players)]
    if any(scores):
        rows = [[*row, score or "-"] for row, score in zip(rows, scores, strict=True)]
        table = d.Table([*_HEADING, "Best score"], rows)
    return d.section(f"{title}: {plural(games, 'game')}", table)


def _best_score(player: Standing) -> str | None:
    return player.best_score_shown if isinstance(player, GameStanding) else None
