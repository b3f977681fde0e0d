"""The report of `audit`."""

from __future__ import annotations

from moviesdsl.common.diagnostics import plural
from moviesdsl.experiments.audit.results import Audit, Choice, Loophole, Skill
from moviesdsl.experiments.caveats import caveats
from moviesdsl.experiments.digits import RATE, roughly
from moviesdsl.experiments.matches import Wins
from moviesdsl.experiments.sides import place_taken
from moviesdsl.reports import document as d
from moviesdsl.reports import runs
from moviesdsl.reports.rule_sheet import trial_sheet

_MOST_OPTIONS = 16


def audit_report(audit: Audit) -> d.Document:
    kind, run = audit.kind, audit.run
    choices = [] if audit.obstacle else audit.choices  # which is the same for all, and said once
    own = [_choice(each, audit) for each in choices if each.in_variant]
    others = [_choice(each, audit) for each in choices if not each.in_variant]
    key = runs.fair_share_key([audit.even_share] if any(map(_has_ways, choices)) else [])
    tracked = [runs.tracked_line(each, run) for each in run.tracked]
    if tracked:
        tracked += [each for each in caveats([run]) if each not in audit.method]
    place = place_taken(audit.teams, audit.house, len(audit.players))
    return d.Document(
        "Is it broken?",
        audit.title,
        [
            audit.summary,
            [d.Paragraph(each, "note") for each in audit.method],
            runs.strength(audit.strength),
            key,
        ],
        [
            d.section("Loopholes", [_line_of_play(each, audit) for each in audit.loopholes]),
            d.section("Choices that the house rules add", own),
            d.section("The game's own choices" if own else "The choices", others),
            d.section(
                f"Ways to beat `{kind}`", [_line_of_play(it, audit) for it in audit.bot_weaknesses]
            ),
            d.section("What each option is worth", _options(audit)),
            d.section("The rules' own strategies", [each.summary for each in audit.strategies]),
            d.section("Does it end?", audit.stalls.summary),
            d.section("Luck or skill?", _skill(audit.skill, audit) if audit.skill else None),
            d.section("Also measured", tracked),
            d.only(
                "picture", d.Histogram("How long games run", "Turns", [("", run.turns.histogram)])
            ),
        ],
        method=[
            f"{audit.title}: {place} at a table of `{kind}`, seed {audit.seed}.",
            runs.ONLY_BOTS,
        ],
        has_intervals=bool(choices),
        notes=d.only("page", runs.lessons(run)),
        rules=lambda: trial_sheet([run.trial]),
    )


def _cell(wins: Wins, fair_share: float | None, fails: bool = False) -> d.Cell:
    note = ""
    if fails:
        note = "makes a rule fail, or a turn endless"
    elif wins.unfinished:
        note = f"leaving out {wins.unfinished:,} unfinished" if wins.games else "no game ended"
    return d.Cell(wins, RATE, fair_share, note)


def _line_of_play(found: Loophole, audit: Audit) -> d.Group:
    cells = {f"Against `{audit.kind}`": _cell(found, audit.even_share)}
    if rate := found.against_expert:
        fair_share = audit.even_share if rate.fair_share is None else rate.fair_share
        cells["Against `expert`"] = _cell(rate, fair_share)
    return d.card(
        ", ".join(f"`{name}`" for name in found.questions),
        found.summary,
        d.Bullets(
            [f"`{it.question}`: " * bool(found.questions[1:]) + it.sentence for it in found.lines]
        ),
        d.Only(("page", "picture"), d.Bars("", [*cells], [d.Series("Wins", [*cells.values()])])),
        d.to_type("To watch it:", found.command),
    )


def _has_ways(choice: Choice) -> bool:
    """Whether anything about it is clear enough to show the wins of each way of answering."""
    return bool(choice.best) and choice.verdict != "unclear"


def _choice(choice: Choice, audit: Audit) -> d.Group:
    name = f"`{choice.question}`"
    title = (
        d.Label(f"{name} ({choice.file}:{choice.line})", choice.question)
        if choice.in_variant
        else name
    )
    if not (choice.best and _has_ways(choice)):
        return d.card(title, choice.summary)
    best, fair = choice.best, audit.even_share
    labels = ["the best found" if best.lines else f"answer as `{audit.kind}` does"]
    labels += [way.answer for way in choice.restrictions]
    cells = [_cell(best, fair), *(_cell(way, fair, way.fails) for way in choice.restrictions)]
    advice: d.Blocks = None
    is_in_verdict = len(best.lines) == 1 and choice.verdict != "depends"
    if best.lines and not is_in_verdict:
        advice = ["The best found:", d.Bullets([line.sentence for line in best.lines])]
    wins = d.Series(f"Wins in {plural(best.games + best.unfinished, 'game')}", cells)
    return d.card(title, choice.summary, d.Bars("", labels, [wins]), advice)


def _options(audit: Audit) -> d.Blocks:
    run, is_alone = audit.run, audit.run.trial.sides.count == 1

    def worth(size: float) -> str:
        shown = (
            roughly(abs(size), run.style(run.score_kind)) if is_alone else f"{abs(size) * 100:.1f}"
        )
        return f"{'+' if size > 0 else '-' if size else ''}{shown}"

    def table(choice: Choice) -> d.Table:
        ends = _MOST_OPTIONS // 2
        shown = (
            choice.options
            if len(choice.options) <= _MOST_OPTIONS
            else [*choice.options[:ends], *choice.options[-ends:]]
        )
        rows = [
            [d.Verbatim(it.option), f"{it.offered:,}", f"{it.taken:.0%}", worth(it.worth)]
            for it in shown
        ]
        return d.Table([f"`{choice.question}`", "On offer", "Taken", "Worth"], rows)

    if not (tables := [table(each) for each in audit.choices if each.options]):
        return None
    key = (
        "These are from the games of `best`. An option's worth is what taking it gains or loses, "
        f"{'in score' if is_alone else 'in wins out of 100'}, beside an average one of the others "
        "that were on offer with it."
    )
    if any(len(each.options) > _MOST_OPTIONS for each in audit.choices):
        key += " A long list shows only its two ends; --json has it all."
    return [d.Paragraph(key, "note"), tables]


def _skill(skill: Skill, audit: Audit) -> d.Blocks:
    fair = audit.even_share if skill.fair_share is None else None  # the house alters each table's
    labels = [f"`{rung.player}` among `{rung.against}`" for rung in skill.ladder]
    series = d.Series("Wins among weaker players", [_cell(rung, fair) for rung in skill.ladder])
    return [skill.summary, d.Bars("", labels, [series])]
