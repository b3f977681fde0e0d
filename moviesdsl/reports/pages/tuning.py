"""The page of `tune`."""

from __future__ import annotations

from moviesdsl.experiments.digits import estimate
from moviesdsl.experiments.figures import Figures
from moviesdsl.experiments.report import caveats
from moviesdsl.experiments.tune.report import (
    aim_style,
    near_enough,
    shown,
    trials_table,
    value_style,
)
from moviesdsl.reports.pages.document import card, changed_rules, document, section
from moviesdsl.reports.pages.markup import Content, rules_block, said, table, tag
from moviesdsl.reports.pages.plots import Axis, Mark, curve
from moviesdsl.reports.pages.runs import cautions, how_to_read, lessons
from moviesdsl.reports.rulebook.book import Book


def tuning_page(tuning: Figures, book: Book) -> str:
    name, run = tuning["name"], tuning["run"]
    low, high = (shown(tuning, tuning[end]) for end in ("low", "high"))
    varied = [tag("p", tag("code", name), f" was tried from {low} to {high}.")]
    if tuning["met"]:
        varied += [tag("p", "To use what was found, add:"), rules_block(tuning["paste"])]
    heading, *rows = ([*row[:2], ", ".join(filter(None, row[2:]))] for row in trials_table(tuning))
    warnings = cautions([run], is_guessing_said=True) if run else None
    notes = [each for each in tuning["notes"] if not run or each not in caveats([run])]
    return document(
        f"What should {name} be?",
        tuning["title"],
        [said(tuning["summary"]), map(said, notes), warnings],
        changed_rules([book], varied),
        section("What was tried", _chart(tuning), table(heading, rows)),
        section(
            "How this was measured",
            tag("p", near_enough(tuning), f" Seed {tuning['seed']}."),
            how_to_read([run] if run else []),
            lessons(run) if run else None,
        ),
    )


def _chart(tuning: Figures) -> Content:
    name, aim, nearest = tuning["name"], tuning["aim"], tuning["nearest"]
    if nearest is None or nearest["mean"] is None:
        return None
    style = aim_style(tuning)
    which = "the answer" if tuning["met"] else "the nearest"
    key = f"The dashed line is the aim, and the ring is {which}: {nearest['shown']}."
    chart = curve(
        f"{aim['figure']}, by {name}: {estimate(nearest, style)} at {nearest['shown']}.",
        Axis.of_whole_numbers(name, [tuning["low"], tuning["high"]], value_style(tuning)),
        [(each["value"], each) for each in tuning["tried"]],
        style,
        aim["target"],
        [Mark(nearest["value"], nearest["mean"], "")],
        height=220,
    )
    return card(tag("code", aim["figure"]), chart, tag("p.note", key))
