"""The report of `learn`."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.clock import clock_notes
from moviesdsl.experiments.digits import RATE, estimate
from moviesdsl.experiments.lesson_results import Gain, KeptLine, Learned
from moviesdsl.players.learning.lesson import STRATEGY
from moviesdsl.reports import document as d


def lesson_report(found: Learned) -> d.Document:
    method, saved = _method(found), list[d.Blocks]()
    if found.carries_on and found.lines:
        method.append(f"These lines go in front of those that `{STRATEGY}` already had.")
    if not (found.lines or found.obstacle or found.interrupted):
        method.append("A small gain takes many games to find, so more --games may help.")
    if found.file and found.lines:
        saved.append(d.to_type(f"Wrote {found.file}. To play against it:", found.command))
    elif found.file:
        saved.append(f"Wrote {found.file}, in which `{STRATEGY}` has no new lines.")
    lines = [_line(line, bool(found.against_bot)) for line in found.lines]
    return d.Document(
        "How is it played well?",
        found.title,
        found.summary,
        [
            d.section("What it learned", lines, _how_to_read(found.lines)),
            d.section("At a table of learners", d.Bullets(found.habits if lines else [])),
            d.section("What it left", [it.summary for it in found.dropped], _unchanged(found)),
        ],
        method=method,
        has_intervals=bool(found.against_bot and not found.against_bot.replayed),
        notes=saved,
    )


def _method(found: Learned) -> list[str]:
    if found.obstacle:
        return []
    lines = [
        f"{found.title} for {found.players}: "
        f"learned in {plural(found.games, 'game')}, seed {found.seed}."
    ]
    if match := found.against_bot:
        taken = "all the seats of each team" if found.teams else "each seat"
        lines.append(f"Measured in {match.games:,} other games, taking {taken} in turn.")
        if match.unfinished:
            lines.append(
                f"Unfinished after {limits.TURNS:,} turns, and left out of the figures: "
                f"{plural(match.unfinished, 'game')}."
            )
        if match.repeats:
            lines.append(match.repeats)
    return lines + clock_notes([found.seconds_per_turn])


def _line(line: KeptLine, is_measured: bool) -> d.Code:
    notes = [line.sentence, _worth(line.gain)] if is_measured else [line.sentence]
    return d.Code("\n".join([line.text, *(f"  # {note}" for note in notes)]))


def _worth(gain: Gain | None) -> str:
    if gain is None:
        return "Not measured, since a rule fails without it."
    if gain.pairs < 2:
        return "Not measured, since too few games finished."
    size = estimate(gain, RATE, is_change=True)
    if not gain.interval:
        return f"In those few games: {size}."
    return f"Worth {size}." if gain.clear else f"No clear gain against `bot`: {size}."


def _how_to_read(lines: list[KeptLine]) -> list[str]:
    gains = [line.gain for line in lines if line.gain and line.gain.interval]
    notes = ["A line is worth the wins in 100 that are lost without it, on the same seeds."]
    if not all(gain.clear for gain in gains):
        notes.append(
            "One that gains nothing here may have been learned against its earlier selves."
        )
    has_several = len({line.question for line in lines}) < len(lines)
    order = ["Of a question's lines, follow the first that applies."] if has_several else []
    return order + (notes if gains else [])


def _unchanged(found: Learned) -> list[str]:
    if found.obstacle:
        return []
    dropped = {each.question for each in found.dropped}
    left = [q for q in found.questions if not q.learned and q.name not in dropped]
    lines, yet = [], " yet" if found.interrupted else ""
    for has_strategy, kept in ((True, "keeps `bot`'s line"), (False, "still guesses or passes")):
        kept = "answers as it did before" if found.carries_on else kept
        studied = (q for q in left if not q.left_alone and q.has_strategy == has_strategy)
        if names := listing(f"`{question.name}`" for question in studied):
            lines.append(f"It found nothing better{yet} for {names}, and {kept}.")
    return lines + [
        f"It left `{question.name}` alone: {question.left_alone.rstrip('.')}."
        for question in left
        if question.left_alone
    ]
