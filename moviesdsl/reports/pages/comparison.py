"""The pages of `compare` and `sweep`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from moviesdsl.common.diagnostics import listing
from moviesdsl.experiments.digits import average, currency_of, estimate
from moviesdsl.experiments.figures import Figures
from moviesdsl.experiments.named_figures import NamedFigure, telling_figures
from moviesdsl.reports.pages.bars import Bar, bar, bars, fair_share_key, mean_of, scale_for
from moviesdsl.reports.pages.document import card, cards, changed_rules, document, section
from moviesdsl.reports.pages.markup import Content, folded, said, table, tag, with_code
from moviesdsl.reports.pages.plots import Axis, as_table, curve
from moviesdsl.reports.pages.runs import cautions, meaning, method
from moviesdsl.reports.pages.scale import Scale, shortened
from moviesdsl.reports.rulebook.book import Book

_MOST_BARS = 6  # a longer sweep is drawn as a curve
_LETTERS_ALONG = 30  # that fit under a chart on a phone
_COLUMNS_IN_A_CARD = 5
_SECTIONS = {
    "How long is it?": ("turns", "rounds"),
    "Is it fun?": ("shape",),
    "Who wins?": ("teams", "seats", "openers"),
    "Also measured": ("tracked",),
}


def comparison_page(runs: Sequence[Figures], books: Sequence[Book]) -> str:
    labels = _labels(runs)
    title = f"{listing(labels[1:], most=3)}, against {labels[0]}"
    charts = _sections(runs, lambda figure: _bars(figure, runs, labels))
    findings = _findings(runs, labels)
    return document(
        "What does it change?", title, findings, changed_rules(books), charts, method(runs)
    )


def sweep_page(runs: Sequence[Figures], book: Book, name: str) -> str:
    values = [run["set"][name] for run in runs]

    def chart(figure: NamedFigure) -> Content:
        is_long = len(runs) > _MOST_BARS
        return _curve(figure, runs, name, values) if is_long else _bars(figure, runs, values)

    findings = _findings(runs, [f"{name} = {value}" for value in values])
    rules, charts = changed_rules([book], _tried(name, values)), _sections(runs, chart)
    return document(
        f"What does {name} do?", runs[0]["title"], findings, rules, charts, method(runs)
    )


def grid_page(figures: Figures, book: Book) -> str:
    runs, grid = figures["runs"], figures["grid"]
    down, across = grid["rows"], grid["columns"]
    tables = {each["name"]: each for each in grid["figures"]}
    tried = [_tried(side["name"], side["values"]) for side in (down, across)]

    def chart(figure: NamedFigure) -> Content:
        if figure.name not in tables:
            return None
        return _grid(tables[figure.name], down, across, runs, figure)

    return document(
        f"What do {down['name']} and {across['name']} do?",
        runs[0]["title"],
        [cautions(runs, is_guessing_said=True), said(figures["summary"])],
        changed_rules([book], tried),
        _sections(runs, chart),
        method(runs),
    )


def _labels(runs: Sequence[Figures]) -> list[str]:
    """The titles of the game, or of what is added to it, unless they do not tell the runs apart."""
    first = runs[0]["title"]
    titles = [run["title"].removeprefix(f"{first} + ") for run in runs]
    return titles if len(set(titles)) == len(runs) else [run["rules"] for run in runs]


def _tried(name: str, values: Sequence[str]) -> Content:
    return tag("p", tag("code", name), f" was tried at {listing(values, most=12)}.")


def _findings(runs: Sequence[Figures], labels: Sequence[str]) -> Content:
    verdicts = [
        [
            tag("p", tag("b", f"{label}: "), with_code(run["change"]["summary"])),
            said(run["change"]["warning"], "p.warning"),
        ]
        for label, run in zip(labels[1:], runs[1:], strict=True)
    ]
    if len(verdicts) > _MOST_BARS:
        verdicts = [verdicts[0], verdicts[-1], [folded("Those in between", verdicts[1:-1])]]
    against = tag("p.note", f"Compared with {labels[0]}:") if verdicts else None
    alone = None if verdicts else tag("p", f"Only {labels[0]} was played.")
    return [cautions(runs, is_guessing_said=bool(verdicts)), against, alone, verdicts]


def _sections(runs: Sequence[Figures], chart: Callable[[NamedFigure], Content]) -> Content:
    def drawn(figures: list[NamedFigure]) -> Content:
        charts = ((each.name, chart(each)) for each in figures)
        return cards(card(name, meaning(name), it) for name, it in charts if it is not None)

    figures, sections = list(telling_figures(runs)), []
    for title, keys in _SECTIONS.items():
        own = [each for each in figures if each.path[0] in keys]
        scores = drawn([each for each in own if each.path[-1] == "score"])
        rest = drawn([each for each in own if each.path[-1] != "score"])
        shares = (each.fair_share(run) for each in own for run in runs)
        key = fair_share_key(shares) if "seats" in keys else None
        sections.append(
            section(title, key, rest, None if scores is None else folded("Scores", scores))
        )
    return sections


def _change(figure: NamedFigure, run: Figures) -> str:
    if "change" not in run or mean_of(change := figure.found(run["change"])) is None:
        return ""
    return estimate(change, figure.style(run), is_change=True)


def _bars(figure: NamedFigure, runs: Sequence[Figures], labels: Sequence[str]) -> Content:
    rows = [
        Bar(label, figure.found(run), figure.style(run), note, figure.fair_share(run))
        for label, run in zip(labels, runs, strict=True)
        for change in [_change(figure, run)]
        for note in [f"Change: {change}" * bool(change)]
    ]
    return bars(rows)


def _curve(figure: NamedFigure, runs: Sequence[Figures], name: str, values: list[str]) -> Content:
    """The values are evenly spaced, since they need not be numbers."""
    kind, found = figure.style(runs[0]), [figure.found(run) for run in runs]
    levels, currency = {figure.fair_share(run) for run in runs}, currency_of(runs[0])
    ticks = [(float(n), shortened(value, currency)[:12]) for n, value in enumerate(values)]
    ticks = ticks[:: ceil(len(ticks) * max(len(text) + 2 for _, text in ticks) / _LETTERS_ALONG)]
    first, last = (f"{average(found[n], kind)} at {values[n]}" for n in (0, -1))
    rows = [
        [value, estimate(it, kind), _change(figure, run)]
        for value, it, run in zip(values, found, runs, strict=True)
    ]
    return [
        curve(
            f"{figure.name}, by {name}: from {first} to {last}.",
            Axis(name, Scale(0, len(runs) - 1), ticks),
            list(enumerate(found)),
            kind,
            levels.pop() if len(levels) == 1 else None,
            height=130,
        ),
        as_table([name, figure.name, "Change"], rows),
    ]


def _grid(
    grid: Figures, down: Figures, across: Figures, runs: Sequence[Figures], figure: NamedFigure
) -> Content:
    kind, cells = figure.style(runs[0]), grid["cells"]
    levels, short = map(figure.fair_share, runs), partial(shortened, currency=currency_of(runs[0]))
    scale = scale_for((cell for row in cells for cell in row), kind)
    rows: list[list[Content]] = [
        [short(value), *([average(cell, kind), bar(cell, scale, next(levels))] for cell in row)]
        for value, row in zip(down["values"], cells, strict=True)
    ]
    key = tag("p.note", f"Down: {down['name']}. Across: {across['name']}.")
    drawn = table(["", *map(short, across["values"])], rows)
    return [key, tag("div.grid.wide" if len(cells[0]) > _COLUMNS_IN_A_CARD else "div.grid", drawn)]
