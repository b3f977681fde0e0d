"""The rules' panels as one viewer may see them, with what a page needs to draw more than text."""

from __future__ import annotations

from typing import Any

from moviesdsl.common.kinds import NO_NUMBER, PLAYER
from moviesdsl.engine.answers.views import Row, Shown, drawn_for, sheets
from moviesdsl.engine.core.geometry import track_rows
from moviesdsl.engine.machine.state import Card, Player, Table
from moviesdsl.play.session.secrets import secrets_seen
from moviesdsl.web.requests import Json

_MOST_CARDS = 120  # a longer list is left as text
_SPACES_IN_A_ROW = 10  # of a track whose rules do not say, as in snakes and ladders


def panels(table: Table, viewer: Player | None) -> list[Json]:
    return [
        {
            "title": sheet.title,
            "style": sheet.style,
            "look": sheet.look,
            "rows": [_row(table, viewer, row) for row in sheet.rows],
        }
        for sheet in sheets(table, viewer)
    ]


def board(table: Table) -> Json:
    """Gives the board's shape, and each space's column and row, from 1."""
    track, count = table.program.track, len(table.board)
    if not track:
        places = (divmod(index, table.program.columns) for index in range(count))
        return {"layout": "grid", "places": [[x + 1, y + 1] for y, x in places]}
    rows = track_rows(track, count if track.is_ring else track.across or _SPACES_IN_A_ROW)
    at = {index: [x, y] for y, row in enumerate(rows, 1) for x, index in enumerate(row, 1)}
    return {"layout": "ring" if track.is_ring else "track", "places": [at[n] for n in range(count)]}


def secrets(table: Table, viewer: Player) -> list[Json]:
    found = []
    for label, shown in secrets_seen(table, viewer):
        value, kind, _ = shown
        cell = _cell(table, viewer, label, drawn_for(table, viewer, value, kind), shown)
        if isinstance(value, dict):
            cell["pairs"] = [
                [drawn_for(table, viewer, key, kind.keys), drawn_for(table, viewer, it, kind.items)]
                for key, it in value.items()
                if it
            ]
        found.append(cell)
    return found


def _row(table: Table, viewer: Player | None, row: Row) -> Json:
    cells = [
        _cell(table, viewer, label, text, row.values.get(label))
        for label, text in row.cells.items()
        if text
    ]
    return {
        "name": row.name,
        "seat": row.seat,
        "mark": row.mark,
        "pieces": row.pieces,
        "cells": cells,
        "isGap": row.is_gap,
    }


def _cell(table: Table, viewer: Player | None, label: str, text: str, shown: Shown | None) -> Json:
    cell: Json = {"label": label, "text": text}
    if label in table.program.symbols.badges:
        cell["isBadge"] = True
    if text.startswith(f"{label.lower()} "):  # state that a space's panel leaves out
        cell["isNamed"] = True
    if shown is None:  # a team, or one entry of a map
        return cell | {"isDetail": True}
    value, kind, figure = shown
    if kind.is_number and type(value) is int and value != NO_NUMBER:
        cell |= {"number": value, "isMoney": kind.family == "money"}
        cell |= {"figure": figure._asdict()} if figure else {}
    elif kind == PLAYER and value:
        cell["seat"] = value.seat
    elif isinstance(value, Card):
        cell["cards"] = [text]
    elif _is_cards(value):
        cell["cards"] = [drawn_for(table, viewer, card, kind.items) for card in value]
    elif isinstance(value, list) and kind.items.family in ("text", "record"):
        cell["items"] = [drawn_for(table, viewer, item, kind.items) for item in value]
    return cell


def _is_cards(value: Any) -> bool:
    is_short = isinstance(value, list) and 0 < len(value) <= _MOST_CARDS
    return is_short and all(isinstance(each, Card) for each in value)
