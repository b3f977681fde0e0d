"""The page of `review`."""

from __future__ import annotations

from collections.abc import Iterable

from moviesdsl.experiments.digits import RATE, estimate
from moviesdsl.experiments.review import report
from moviesdsl.experiments.review.reviewer import Figures
from moviesdsl.experiments.review.sides import Side, sides_of
from moviesdsl.reports.pages.document import card, cards, changed_rules, document, section
from moviesdsl.reports.pages.markup import Content, said, tag
from moviesdsl.reports.pages.plots import Axis, Mark, as_table, curve
from moviesdsl.reports.rulebook.book import Book

_KEY = (
    "Each player's chance of winning, as an onlooker would have put it. "
    "T marks a throw that swung it, and D a costly decision."
)
_BAND = "The band is its 95% interval."


def review_page(figures: Figures, book: Book) -> str:
    sections = [
        section("Who was winning?", _chances(figures)),
        section("Throws that swung it", _outline(report.swings(figures))),
        section("Decisions", cards(map(_decisions, figures["players"]))),
        section("How this was measured", said(report.method(figures))),
    ]
    return document(
        "How was it won?" if figures["winners"] else "How does the game stand?",
        " + ".join([figures["title"], *figures["variants"]]),
        [said(figures["caveat"], "p.warning"), tag("p", report.headline(figures))],
        changed_rules([book]) if book.chapters else None,
        sections if len(sides_of(figures)) > 1 else None,
    )


def _decisions(player: Figures) -> Content:
    first, *rest = report.decisions(player)
    opening = first.removeprefix(f"  {player['name']}: ")
    found = _outline(line.removeprefix("  ") for line in rest) if rest else None
    return card(player["name"], tag("p.note", opening[0].upper(), opening[1:]), found)


def _outline(lines: Iterable[str]) -> Content:
    """The lines of the report, nested as they are indented."""
    groups: list[tuple[str, list[str]]] = []
    for line in (each.removeprefix("  ") for each in lines):
        if line.startswith("  ") and groups:
            groups[-1][1].append(line)
        else:
            groups.append((line, []))
    return tag(
        "ul.outline", (tag("li", first, _outline(rest) if rest else None) for first, rest in groups)
    )


def _chances(figures: Figures) -> Content:
    if not (chances := figures["chances"]):
        return None
    sides = sides_of(figures)
    rows = [[f"{it['turn']:,}", *(estimate(s.chance(it), RATE) for s in sides)] for it in chances]
    return [
        tag("p.note", _KEY if figures["method"]["replayed"] else f"{_KEY} {_BAND}"),
        cards(card(side.name, _chart(figures, side)) for side in sides),
        as_table(["After turn", *(side.name for side in sides)], rows),
    ]


def _chart(figures: Figures, side: Side) -> Content:
    points = [(each["turn"], side.chance(each)) for each in figures["chances"]]
    swings = (each for each in figures["swings"]["clear"] if each["player"] in side.members)
    marks = [Mark(each["turn"], each["after"][side.seats[0]], "T") for each in swings] + [
        Mark(each["turn"], each["chance"], "D")
        for player in figures["players"]
        for each in player["mistakes"]
        if player["name"] in side.members
    ]
    first, last = (report.percent(points[n][1]["mean"]) for n in (0, -1))
    return curve(
        f"{side.name}'s chance of winning, from {first} at the start to {last} at the end.",
        Axis.of_whole_numbers("Turn", [0, figures["turns"]]),
        points,
        RATE,
        marks=list({(mark.x, mark.sign): mark for mark in marks}.values()),  # one to a turn
        height=120,
    )
