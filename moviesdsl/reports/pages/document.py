"""What every page has: its frame, its style, and the sheet of changed rules."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from moviesdsl.reports.pages.markup import Content, tag
from moviesdsl.reports.rulebook.book import Book, Chapter

_NOTHING_FROM_ELSEWHERE = "default-src 'none'; style-src 'unsafe-inline'"
HOW_TO_READ = (
    "Brackets, the thin line across the end of a bar and the band round a curve all show where "
    "the true figure lies, with 95% confidence."
)
ONLY_BOTS = "The games were played by bots. People who bargain and bluff may play another game."


def document(question: str, title: str, findings: Content, *sections: Content) -> str:
    style = Element("style")
    style.text = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_NOTHING_FROM_ELSEWHERE),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title}: {question}"),
        style,
    )
    header = tag("header", tag("p.question", question), tag("h1", title))
    main = tag("main", header, tag("div.findings", findings), sections)
    body = tag("body", main)
    page = tag("html", head, body, lang="en")
    return f"<!DOCTYPE html>\n{tostring(page, 'unicode', 'html')}\n"


def section(title: Content, *content: Content) -> Element | None:
    """None if there is nothing in it."""
    element = tag("section", tag("h2", title), content)
    return element if len(element) > 1 else None


def cards(*content: Content) -> Element | None:
    """Side by side where there is room."""
    element = tag("div.cards", content)
    return element if len(element) else None


def card(title: Content, *content: Content) -> Element:
    return tag("div.card", tag("h3", title), content)


def changed_rules(books: Sequence[Book], varied: Content = None) -> Element | None:
    """A house rule that several of the rulesets have is given once."""
    chapters: list[Chapter] = []
    for book in books:
        chapters += [each for each in book.chapters if each not in chapters]
    rest = "Everything else is as usual." if chapters or varied else "Nothing is changed."
    return section("The rules", map(_chapter, chapters), varied, tag("p", rest))


def _chapter(chapter: Chapter) -> Content:
    items = [
        tag("li", item.text, tag("span.note", f" Was: {item.was.rstrip('.')}.") if item.was else "")
        for item in chapter.items
    ]
    return [
        tag("h3", "Changed for these games" if chapter.title == "--set" else chapter.title),
        tag("p", chapter.about) if chapter.about else None,
        tag("ul", items) if items else None,
    ]
