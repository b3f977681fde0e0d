"""Elements of a page. A string put in one is always text: only the serialiser writes markup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias
from xml.etree.ElementTree import Element

from moviesdsl.common.diagnostics import printable

Content: TypeAlias = "Element | str | Iterable[Content] | None"
_CODE = re.compile(r"(?<!\w)`([^`]+)`(?!\w)")


def tag(name: str, *content: Content, **attributes: str | float) -> Element:
    """`name` may end in classes, as in `p.note`. An attribute's `_` stands for `-`."""
    name, *classes = name.split(".")
    element = Element(name, {"class": " ".join(classes)} if classes else {})
    for key, value in attributes.items():
        element.set(key.replace("_", "-"), printable(str(value)))
    for part in _flat(content):
        if isinstance(part, Element):
            element.append(part)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + printable(part)
        else:
            element.text = (element.text or "") + printable(part)
    return element


def _flat(content: Content) -> Iterator[Element | str]:
    if isinstance(content, Element | str):
        yield content
    elif content is not None:
        for part in content:
            yield from _flat(part)


def with_code(sentence: str) -> list[Content]:
    """For our own sentences, which put a rule file's names between backticks."""
    return [tag("code", part) if n % 2 else part for n, part in enumerate(_CODE.split(sentence))]


def rules_block(text: str) -> Element:
    from moviesdsl.language.colour.lexer import (
        coloured_parts,  # slow to import, and few pages need it
    )

    parts = coloured_parts(text)
    return tag("pre", (s if sort == "plain" else tag(f"span.{sort}", s) for sort, s in parts))


def said(sentence: str | None, name: str = "p") -> Element | None:
    return tag(name, with_code(sentence)) if sentence else None


def bullets(sentences: Iterable[str]) -> Element | None:
    items = [said(each, "li") for each in sentences]
    return tag("ul", items) if items else None


def table(heading: Sequence[str], rows: Iterable[Sequence[Content]]) -> Element:
    """The first cell names its row. A wide table scrolls by itself, and the page stays put."""
    top = tag("tr", (tag("th", each, scope="col") for each in heading))
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    return tag("div.scrolling", tag("table", tag("thead", top), tag("tbody", body)), tabindex=0)


def folded(title: str, *content: Content) -> Element:
    return tag("details", tag("summary", title), content)
