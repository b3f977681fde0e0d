"""The page of `audit`."""

from __future__ import annotations

from moviesdsl.experiments.audit import report
from moviesdsl.experiments.audit.sentences import fair_share, left_out
from moviesdsl.experiments.digits import RATE
from moviesdsl.experiments.figures import Figures
from moviesdsl.reports.pages.bars import Bar, bars, fair_share_key
from moviesdsl.reports.pages.document import (
    HOW_TO_READ,
    ONLY_BOTS,
    card,
    cards,
    changed_rules,
    document,
    section,
)
from moviesdsl.reports.pages.markup import Content, bullets, said, tag, with_code
from moviesdsl.reports.pages.runs import lessons
from moviesdsl.reports.rulebook.book import Book


def audit_page(audit: Figures, book: Book) -> str:
    kind, fair = audit["players"][0], fair_share(audit)
    choices, run = report.shown_choices(audit), audit["run"]
    own = [each for each in choices if each["in_variant"]]
    others = [each for each in choices if not each["in_variant"]]

    def lines_of_play(found: list[Figures]) -> Content:
        return cards(_line_of_play(each, kind, fair) for each in found)

    return document(
        "Is it broken?",
        audit["title"],
        [said(audit["summary"]), (said(each, "p.note") for each in audit["method"])],
        changed_rules([book]),
        section("Loopholes", lines_of_play(audit["loopholes"])),
        section("Choices that the house rules add", _choices(own, kind, fair)),
        section("The game's own choices" if own else "The choices", _choices(others, kind, fair)),
        section(with_code(report.weak_spots_title(kind)), lines_of_play(audit["bot_weaknesses"])),
        section("The rules' own strategies", bullets(it["summary"] for it in audit["strategies"])),
        section("Does it end?", said(audit["stalls"]["summary"])),
        section("Luck or skill?", _skill(audit["skill"], fair)),
        section("Also measured", bullets(report.tracked_lines(audit))),
        section(
            "How this was measured",
            said(f"Each bar is the share of games won by {report.setting(audit)}."),
            tag("p", HOW_TO_READ, " ", ONLY_BOTS),
            lessons(run),
        ),
    )


def _line_of_play(found: Figures, kind: str, fair: float) -> Content:
    rates = [(kind, found), ("expert", found["against_expert"])]
    rows = [
        Bar(with_code(f"Wins against `{who}`"), it, RATE, fair_share=it.get("fair_share", fair))
        for who, it in rates
        if it
    ]
    return card(
        tag("code", ", ".join(found["questions"])),
        said(found["summary"]),
        bullets(line["sentence"] for line in found["lines"]),
        bars(rows),
    )


def _choices(choices: list[Figures], kind: str, fair: float) -> Content:
    """Those with nothing to draw come last, as a list."""
    drawn = [each for each in choices if report.ways_of(each, kind)]
    rest = (f"`{it['question']}`: {it['summary']}" for it in choices if it not in drawn)
    key = fair_share_key([fair]) if drawn else None
    return [key, cards(_choice(each, kind, fair) for each in drawn), bullets(rest)]


def _choice(choice: Figures, kind: str, fair: float) -> Content:
    rows = [
        Bar(with_code(words[0].upper() + words[1:]), way, RATE, _note(way))
        for words, way in report.ways_of(choice, kind)
    ]
    advice = bullets(line["sentence"] for line in report.best_lines(choice))
    return card(
        tag("code", choice["question"]),
        said(choice["summary"]),
        tag("p.note", "Games won, by way of answering:"),
        bars(rows, fair),
        None if advice is None else [tag("p", "The best found:"), advice],
    )


def _note(rate: Figures) -> str:
    return report.FAILS if rate.get("fails") else left_out(rate).removeprefix(", ")


def _skill(skill: Figures | None, fair: float) -> Content:
    if not skill:
        return None
    rows = [
        Bar(with_code(f"`{rung['player']}` among `{rung['against']}`"), rung, RATE, _note(rung))
        for rung in skill["ladder"]
    ]
    drawn = bars(rows, None if "fair_share" in skill else fair)  # the house alters each table's
    return [said(skill["summary"]), card("Games won at a table of a weaker kind", drawn)]
