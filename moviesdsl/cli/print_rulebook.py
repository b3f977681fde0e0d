"""Prints a rulebook: wrapped and coloured on a screen, and as Markdown anywhere else."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from moviesdsl.cli.output import is_terminal, show
from moviesdsl.common.diagnostics import printable
from moviesdsl.common.markdown import code, inline, paragraph, with_code
from moviesdsl.reports.rulebook.book import Book, Item, WithCode


def show_book(book: Book) -> None:
    if is_terminal(sys.stdout):
        _on_screen(book)
    else:
        show(as_markdown(book))


def as_markdown(book: Book) -> str:
    return printable("\n".join(_markdown(book)))


def _tags(item: Item) -> str:
    was = f" Was: {item.was.rstrip('.')}." if item.was else ""
    return f"{was}{''.join(f' [{mark}]' for mark in item.marks)}"


def _text(text: str) -> str:
    return with_code(text) if isinstance(text, WithCode) else paragraph(text)


def _markdown(book: Book) -> Iterator[str]:
    yield f"# {inline(book.title)}"
    yield from ("", _text(book.about)) if book.about else ()
    for chapter in book.chapters:
        yield from ("", f"## {inline(chapter.title)}") if chapter.title else ()
        yield from ("", _text(chapter.about)) if chapter.about else ()
        if chapter.items:
            yield ""
        for item in chapter.items:
            name = f"{code(item.name)}: " if item.name else ""
            source = f" *({inline(item.source)})*" if item.source else ""
            tags = f" {inline(_tags(item))}".rstrip()
            yield f"- {name}{_text(item.text)}{tags}{source}"


def _on_screen(book: Book) -> None:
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
                plain(item.text, "yellow" if item.source else ""),
            ]
            parts += [
                plain(_tags(item), "dim"),
                plain(f"({item.source})" if item.source else "", "dim"),
            ]
            grid.add_row(
                "+" if item.source else "-", Text(" ").join(part for part in parts if part.plain)
            )
        console.print(grid)
