"""Draws a document as one web page, which needs nothing from anywhere else."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from moviesdsl.reports import document as d
from moviesdsl.reports.draw import svg_bars, svg_plots
from moviesdsl.reports.draw.markup import Content, folded, note, rules_block, said, table, tag

_NOTHING_FROM_ELSEWHERE = "default-src 'none'; style-src 'unsafe-inline'"
_HOW_TO_READ = (
    "Brackets, the thin line across the end of a bar and the band round a curve all show where "
    "the true figure lies, with 95% confidence."
)
_MOST_BARS = 6  # more values of a setting than this are drawn as a curve


def page(document: d.Document) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_NOTHING_FROM_ELSEWHERE),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{document.title}: {document.question}"),
        _style("{}"),
    )
    whole = tag("html", head, tag("body", _main(document)), lang="en")
    return f"<!DOCTYPE html>\n{tostring(whole, 'unicode', 'html')}\n"


def fragment(document: d.Document) -> str:
    """Draws it for a place in another's page, such as a notebook, whose style it leaves alone."""
    whole = tag("div.movies-report", _style(".movies-report {{\n{}}}"), _main(document))
    return tostring(whole, "unicode", "html")


def _style(template: str) -> Element:
    style = Element("style")
    style.text = template.format(files(__package__).joinpath("style.css").read_text("utf-8"))
    return style


def _main(document: d.Document) -> Element:
    how = [document.method, _HOW_TO_READ if document.has_intervals else None, document.notes]
    return tag(
        "main",
        tag("header", tag("p.question", document.question), tag("h1", document.title)),
        tag("div.findings", _drawn(document.findings)),
        _drawn([document.rules(), document.body, d.section("How this was measured", how)]),
    )


def _drawn(content: d.Blocks) -> Iterator[Element]:
    """Sets neighbouring cards side by side, where there is room."""
    elements = (each for block in d.blocks(content, "page") for each in _elements(block))
    for are_cards, group in groupby(elements, lambda each: each.get("class") == "card"):
        neighbours = list(group)
        yield from [tag("div.cards", neighbours)] if are_cards else neighbours


def _card(title: str, *content: Content) -> Element:
    return tag("div.card", tag("h3", said(title)), content)


def _elements(block: d.Block) -> Iterator[Element]:
    match block:
        case d.Paragraph(text, role, lead):
            opening = tag("b", said(lead), ": ") if lead else None
            yield tag("p" if role == "plain" else f"p.{role}", opening, said(text))
        case d.Bullets():
            yield _list(block)
        case d.Code(text):
            yield rules_block(text)
        case d.Table(heading, rows):
            yield table(heading, rows)
        case d.Group("section", title, content):
            yield tag("section", tag("h2", said(title)), _drawn(content))
        case d.Group("card", title, content):
            yield _card(title, map(_in_a_card, d.blocks(content, "page")))
        case d.Group(_, title, content):
            yield folded(title, _drawn(content))
        case d.Bars(heading):
            for each in block.series:
                title = f"{each.title} by {heading.lower()}" if heading else each.title
                yield _card(title, note(each.meaning), _series(block, each))
        case d.Histogram():
            yield from (_card(block.title, svg_plots.histogram(block, it)) for _, it in block.bins)
        case d.Distribution():
            yield svg_bars.distribution(block)
        case d.Curve():
            yield _card(block.title, svg_plots.curve(block), note(block.key))
        case d.Timeline():
            yield from (_card(it.name, svg_plots.timeline(block, it)) for it in block.traces)
            yield svg_plots.timeline_table(block)
        case d.Grid():
            yield _card(block.title, note(block.meaning), svg_bars.grid(block))


def _in_a_card(block: d.Block) -> Content:
    if isinstance(block, d.Bars):
        return [[note(f"{each.title}:"), _series(block, each)] for each in block.series]
    return _elements(block)


def _series(bars: d.Bars, series: d.Series) -> Content:
    if bars.along and len(bars.labels) > _MOST_BARS:
        return svg_plots.series_curve(bars, series)
    return svg_bars.bars(bars.labels, series.cells)


def _list(bullets: d.Bullets) -> Element:
    whole = tag("ul")
    for item in bullets.items:
        if isinstance(item, d.Bullets):
            whole[-1].append(_list(item))
        else:
            whole.append(tag("li", said(item)))
    return whole
