"""Prints a rulebook: wrapped and coloured on a screen, and as Markdown anywhere else."""

from __future__ import annotations

import sys

from moviesdsl.cli.output import is_terminal, show
from moviesdsl.reports.rulebook.book import Book, without_sources
from moviesdsl.reports.rulebook.markdown import as_markdown


def show_book(book: Book, with_sources: bool) -> None:
    if is_terminal(sys.stdout):
        _on_screen(book, with_sources)
    else:
        show(as_markdown(book if with_sources else without_sources(book)))


def _on_screen(book: Book, with_sources: bool) -> None:
    from rich.table import Table as Grid
    from rich.text import Text

    from moviesdsl.cli.draw_table import new_console
    from moviesdsl.cli.styled_text import plain

    console = new_console()
    console.print(plain(book.title, "bold"), plain(book.about), sep="\n")
    for chapter in book.chapters:
        console.print()
        for text, style in ((chapter.title, "bold underline"), (chapter.about, "italic")):
            if text:
                console.print(plain(text, style))
        grid = Grid.grid(padding=(0, 1))
        for item in chapter.items:
            parts = [
                plain(f"{item.name}:" if item.name else "", "cyan"),
                plain(f"{item.label}:" if item.label else "", "bold"),
                plain(item.text, "yellow" if item.source else ""),
            ]
            parts += [
                plain(item.tags, "dim"),
                plain(f"({item.source})" if item.source and with_sources else "", "dim"),
            ]
            grid.add_row(
                "+" if item.source else "-", Text(" ").join(part for part in parts if part.plain)
            )
        console.print(grid)
