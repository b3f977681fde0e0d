"""Draws the table from a seat's sheets. Users' words are only ever `Text`, never markup."""

from __future__ import annotations

import sys
from collections.abc import Collection

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from moviesdsl.cli.output import has_colour, is_terminal
from moviesdsl.diagnostics import printable
from moviesdsl.runtime.state import Player, Table
from moviesdsl.runtime.views import Row, Sheet, sheets

_SEAT_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan", "bright_red", "bright_green")
_PIPED_WIDTH = 120


def new_console() -> Console:
    is_screen = is_terminal(sys.stdout)
    return Console(
        force_terminal=is_screen,
        color_system="auto" if has_colour(sys.stdout) else None,
        width=None if is_screen else _PIPED_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    )


def colour_of(seat: int) -> str:
    return _SEAT_COLOURS[(seat - 1) % len(_SEAT_COLOURS)] if seat else ""


def plain(text: str, style: str = "") -> Text:
    return Text(printable(" ".join(text.split())), style)


def show_table(table: Table, viewer: Player | None) -> None:
    console = new_console()
    console.print(draw_table(table, viewer, console))


def draw_table(
    table: Table, viewer: Player | None, console: Console, marked: Collection[str] = ()
) -> RenderableType:
    """`marked` names the spaces that can be chosen."""
    drawn = sheets(table, viewer)
    phase = f", {table.phase.label}" if table.phase else ""
    parts: list[RenderableType] = [
        plain(f"{table.game.program.title}: turn {table.turn}, round {table.round}{phase}", "bold")
    ]
    for sheet in drawn:
        if sheet.style == "grid":
            parts.append(_grid(sheet, table.game.program.columns, console, marked))
        elif sheet.style == "facts":
            parts.append(_facts(sheet))
        else:
            parts.append(_rows(sheet, table.current.name if sheet.style == "players" else ""))
    return Group(*parts)


def _grid(sheet: Sheet, columns: int, console: Console, marked: Collection[str]) -> RenderableType:
    grid = Grid(box=box.ASCII, show_header=False, show_lines=True, padding=0)
    for start in range(0, len(sheet.rows), columns):
        grid.add_row(
            *(_cell(row, row.name in marked) for row in sheet.rows[start : start + columns])
        )
    return grid


def _cell(row: Row, is_marked: bool) -> Text:
    return plain(" ".join([row.name, *row.cells.values()]), colour_of(row.seat))


def _facts(sheet: Sheet) -> RenderableType:
    return plain("; ".join(f"{label}: {value}" for label, value in sheet.rows[0].cells.items()))


def _rows(sheet: Sheet, current: str) -> RenderableType:
    grid = Grid(box=None, padding=(0, 1), pad_edge=False)
    for label in (sheet.title, *sheet.columns):
        grid.add_column(plain(label))
    for row in sheet.rows:
        grid.add_row(
            plain(row.name, colour_of(row.seat)),
            *(plain(row.cells.get(label, "")) for label in sheet.columns),
        )
    return grid
