"""Writes a rulebook as Markdown."""

from __future__ import annotations

from collections.abc import Iterator

from moviesdsl.common.diagnostics import printable
from moviesdsl.common.markdown import code, inline, paragraph, with_code
from moviesdsl.reports.rulebook.book import Book, WithCode


def as_markdown(book: Book) -> str:
    return printable("\n".join(_markdown(book)))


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
            name += f"**{inline(item.label)}:** " if item.label else ""
            source = f" *({inline(item.source)})*" if item.source else ""
            tags = f" {inline(item.tags)}".rstrip()
            yield f"- {name}{_text(item.text)}{tags}{source}"
