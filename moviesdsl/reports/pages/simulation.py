"""The page of `simulate`."""

from __future__ import annotations

from moviesdsl.common.diagnostics import plural
from moviesdsl.experiments.digits import (
    RATE,
    average,
    number,
    ordinal,
    rough,
    style_of,
    tracked_kind,
)
from moviesdsl.experiments.figures import Figures, has_own_order
from moviesdsl.experiments.report import tracked_line
from moviesdsl.experiments.shape import MEASURES, shape_sentence
from moviesdsl.experiments.sides import (
    fair_share,
    fair_share_in_order,
    fair_share_note,
    guests,
    house,
    own_teams,
    seat_label,
)
from moviesdsl.reports.pages.bars import Bar, bars, fair_share_key
from moviesdsl.reports.pages.document import card, cards, changed_rules, document, section
from moviesdsl.reports.pages.markup import Content, said, tag
from moviesdsl.reports.pages.plots import histogram
from moviesdsl.reports.pages.runs import MEANINGS, cautions, method
from moviesdsl.reports.rulebook.book import Book

_MOST_SHARES = 10


def simulation_page(run: Figures, book: Book) -> str:
    sentences, sections = ["No game came to an end."], []
    if finished := run["games"] - run["unfinished"]:
        shape = shape_sentence(run["shape"], finished, bool(own_teams(run)))
        sentences = [_length(run), _wins(run), shape]
        lengths = histogram(_length(run), "Turns", run["turns"]["histogram"])
        has_endings = len(run["endings"]) > 1
        endings = card("How games end", _shares(run["endings"], "name")) if has_endings else None
        sections = [
            section("Who wins?", _winners(run)),
            section("How long is it?", cards(card("Games of each length", lengths), endings)),
            section("Is it fun?", _shape(run["shape"])),
            section("Also measured", cards(_tracked(each, run) for each in run["tracked"])),
        ]
    findings = [cautions([run]), map(said, sentences)]
    rules = changed_rules([book])
    return document("How does it play?", run["title"], findings, rules, sections, method([run]))


def _length(run: Figures) -> str:
    turns = rough(run["turns"]["mean"])
    return (
        f"A game lasts about {turns} turn{'s' * (turns != '1')}, "
        f"and 9 in 10 are over within {plural(run['turns']['p90'], 'turn')}."
    )


def _wins(run: Figures) -> str:
    noun = "team" if own_teams(run) else "seat"
    rates, sentences = [side["win_rate"] for side in own_teams(run) or guests(run)], []
    if min(rates) < max(rates):
        sentences.append(
            f"The {noun}s win from {number(min(rates), RATE)} to {number(max(rates), RATE)} "
            f"of games, where a fair share is {fair_share(run):.0%}."
        )
    elif len(rates) > 1:
        sentences.append(f"Every {noun} wins as often as any other.")
    sentences += [f"{it['name']} wins {average(it, RATE)} for the house." for it in house(run)]
    return " ".join(sentences)


def _winners(run: Figures) -> Content:
    teams, fair, money = own_teams(run), fair_share(run), style_of(run["score_kind"], run)
    by_side = [Bar(it["name"], it, RATE, fair_share=fair) for it in teams]
    by_side = by_side or [Bar(seat_label(it), it, RATE, fair_share=fair) for it in guests(run)]
    by_side += [Bar(seat_label(seat), seat, RATE) for seat in house(run)]
    by_order = [Bar(f"{ordinal(n)} to play", it, RATE) for n, it in enumerate(run["openers"], 1)]
    scores = [Bar(side["name"], side["score"], money) for side in teams + run["seats"]]
    shared = f"The win was shared in {plural(run['shared_wins'], 'game')}."
    in_order = card("Wins by order of play", bars(by_order, fair_share_in_order(run)))
    return [
        fair_share_key([fair]),
        cards(
            card(f"Wins by {'team' if teams else 'seat'}", bars(by_side)),
            in_order if has_own_order([run]) else None,
            card("Average score", bars(scores)) if run["score_kind"] else None,
        ),
        said(fair_share_note(run), "p.note"),
        tag("p.note", shared) if run["shared_wins"] else None,
    ]


def _shape(shape: Figures) -> Content:
    """A count has nothing to be a bar against, and is in the findings."""
    rows = [
        Bar(each.title, shape[each.key], RATE, MEANINGS[each.title])
        for each in MEASURES
        if shape[each.key]["games"] and each.kind == RATE
    ]
    return card("The shape of a game", bars(rows)) if rows else None


def _shares(shares: list[Figures], key: str) -> Content:
    rows = [Bar(it[key], it | {"mean": it["rate"]}, RATE) for it in shares[:_MOST_SHARES]]
    rest = plural(len(shares) - _MOST_SHARES, "rarer one")
    return [bars(rows), tag("p.note", f"And {rest}.") if len(shares) > _MOST_SHARES else None]


def _tracked(tracked: Figures, run: Figures) -> Content:
    name, kind = tracked["expression"], tracked_kind(tracked)
    if tracked.get("values"):
        return card(tag("code", name), _shares(tracked["values"], "value"))
    if kind == RATE:
        return card(tag("code", name), bars([Bar("True at the end", tracked, kind)]))
    return card(tag("code", name), said(tracked_line(tracked, run)))
