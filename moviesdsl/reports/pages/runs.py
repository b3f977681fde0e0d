"""What the pages of `simulate`, `compare`, `sweep` and `tune` say of the games behind them."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.figures import Figures, guesses
from moviesdsl.experiments.report import brackets, caveats, run_notes
from moviesdsl.experiments.shape import shape_notes
from moviesdsl.experiments.sides import HOUSE, guests, house_names, seat_label
from moviesdsl.reports.pages.document import HOW_TO_READ, ONLY_BOTS, section
from moviesdsl.reports.pages.markup import Content, bullets, folded, said, tag

MEANINGS = {
    "Turns": "In a whole game, counting every player's.",
    "Rounds": "In a whole game.",
    "Comebacks": "Games in which the leader at halfway does not win.",
    "Decided": "How far through a game the winner takes the lead for good.",
    "Lead changes": "How often the lead changes hands in a game.",
    "First out": "How far through a game the first player is knocked out.",
}


def meaning(figure_name: str) -> Content:
    return said(MEANINGS.get(figure_name), "p.note")


def cautions(runs: Sequence[Figures], is_guessing_said: bool = False) -> Content:
    """What a reader should know before believing the findings."""
    sentences = caveats(runs)
    if runs[0]["interrupted"]:
        sentences.append("The run was stopped early.")
    if unfinished := sum(run["unfinished"] for run in runs):
        games, turns = sum(run["games"] for run in runs), plural(runs[0]["max_turns"], "turn")
        sentences.append(
            f"Left out, since they had not ended after {turns}: "
            f"{unfinished:,} of {plural(games, 'game')}."
        )
    if (guessed := guesses(runs)) and not is_guessing_said:
        sentences.append(f"The bots only guessed at {listing(guessed, most=6)}.")
    return [said(each, "p.warning") for each in sentences]


def how_to_read(runs: Sequence[Figures]) -> Content:
    return tag("p", f"{HOW_TO_READ} {ONLY_BOTS}" if brackets(runs) else ONLY_BOTS)


def method(runs: Sequence[Figures]) -> Content:
    first = runs[0]
    each = " of each, on the same dice" * (len(runs) > 1)
    house = (f"{name} ({HOUSE})" for name in house_names(runs))
    seats = listing([*map(seat_label, guests(first)), *house])
    played = f"{plural(first['games'], 'game')}{each}, between {seats}. Seed {first['seed']}."
    notes = shape_notes(runs) + run_notes(runs)
    return section(
        "How this was measured",
        tag("p", played),
        how_to_read(runs),
        map(lessons, runs),
        folded("Notes for whoever wrote the rules", bullets(notes)) if notes else None,
    )


def lessons(run: Figures) -> Content:
    if not (adapted := run.get("adapted")):
        return None
    advice = [f"`{line['question']}`: {line['sentence']}" for line in adapted["lines"]]
    found = [*adapted["habits"], *advice] or [adapted["obstacle"] or "They found nothing better."]
    return folded(f"The bots first learned {run['rules']}", bullets(found))
