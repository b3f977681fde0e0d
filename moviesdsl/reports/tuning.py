"""The report of `tune`."""

from __future__ import annotations

from moviesdsl.common.diagnostics import listing
from moviesdsl.experiments.caveats import caveats
from moviesdsl.experiments.digits import PERCENT, RATE, estimate, roughly
from moviesdsl.experiments.named_figures import standard_figures
from moviesdsl.experiments.tune.results import Tuning
from moviesdsl.reports import document as d
from moviesdsl.reports import runs
from moviesdsl.reports.rule_sheet import trial_sheet


def tuning_report(tuning: Tuning) -> d.Document:
    name, run = tuning.name, tuning.run
    low, high = map(tuning.show_value, (tuning.low, tuning.high))
    cautions = caveats([run]) if run else []
    notes = [d.Paragraph(it, "warning" if it in cautions else "plain") for it in tuning.notes]
    shown = ([run.trial], []) if run and tuning.met else ([tuning.trial], [name])
    others = []
    if run and tuning.nearest:
        tracked = (each for each in run.tracked if each.expression != tuning.aim.figure)
        others = [f"At {tuning.nearest.shown}, {runs.tracked_line(it, run)}" for it in tracked]
    return d.Document(
        f"What should {name} be?",
        tuning.title,
        [
            tuning.summary,
            _unfair_aim(tuning),
            _other_sides(tuning),
            notes,
            runs.strength(tuning.strength),
        ],
        [
            _how_to_use(tuning),
            d.section("What was tried", _curve(tuning), _table(tuning), others),
        ],
        method=[f"{tuning.title}, seed {tuning.seed}.", _near_enough(tuning), runs.ONLY_BOTS],
        has_intervals=any(each.interval for each in tuning.tried + tuning.checks),
        notes=[d.only("page", runs.lessons(run)), runs.resting_on_guesses([run])] if run else None,
        rules=lambda: trial_sheet(*shown, f"`{name}` was tried from {low} to {high}."),
    )


def _how_to_use(tuning: Tuning) -> d.Blocks:
    if not tuning.paste:
        return tuning.nearest_option and d.to_type("To try the nearest:", tuning.nearest_option)
    trial = d.to_type("Or try it first, with:", tuning.option)
    if not tuning.own_line:
        return d.section("Paste this into your variant:", d.Code(tuning.paste), trial)
    edit = f"On {tuning.own_line}, change the number to {tuning.written}."
    return d.section("To use it", edit, trial)


def _unfair_aim(tuning: Tuning) -> d.Blocks:
    """Warns of an aim that would be a fair share, if there were no teams."""
    aim, run = tuning.aim, tuning.run
    if not (run and run.own_teams and abs(aim.target - 1 / len(run.guests)) <= aim.within):
        return None
    figures = standard_figures([seat.name for seat in run.guests], [], [])
    if any(each.name == aim.figure and each.fair_share(run) for each in figures):
        why = "since partners share their team's wins"
        return d.warnings(
            [f"That aim is not a fair share, which is {run.guests_share:.0%}, {why}."]
        )
    return None


def _other_sides(tuning: Tuning) -> d.Blocks:
    """Gives every side's wins where the aim is one side's, since that alone is not fairness."""
    aim, run = tuning.aim, tuning.run
    if not (run and tuning.nearest):
        return None
    every = standard_figures([it.name for it in run.guests], [it.name for it in run.teams], [])
    rates = [each for each in every if each.fair_share(run)]
    own = next((each for each in rates if each.name == aim.figure), None)
    sides = [each for each in rates if own and each.topic == own.topic]
    if not (own and len(sides) > 2) or (run.own_teams and own.topic != "teams"):
        return None
    shares = listing(f"{each.name} {each.found_in(run).mean or 0:.0%}" for each in sides)
    found = f"With {tuning.name} = {tuning.nearest.shown}, {shares}."
    fair, bounds = own.fair_share(run) or 0, [each.found_in(run).bounds for each in sides]
    is_even = all(low - aim.within <= fair <= high + aim.within for low, high in bounds)
    if is_even or abs(aim.target - fair) > aim.within:
        return d.Verbatim(found)
    return d.warnings([f"{found} That is not even. `movies sweep` looks for the fairest value."])


def _near_enough(tuning: Tuning) -> str:
    kind, size = tuning.aim.kind, tuning.aim.within
    within = roughly(size, kind) if kind in (RATE, PERCENT) else tuning.show_figure(size)
    return f"A figure meets the aim if it is within {within}, or too close for these games to tell."


def _table(tuning: Tuning) -> d.Table | None:
    rows = []
    for each in sorted(tuning.tried + tuning.checks, key=lambda each: each.value):
        remarks = [] if each.seed == tuning.seed else ["on fresh seeds"]
        if each.unfinished:
            remarks.append(f"{each.unfinished:,} unfinished")
        if each.repeats:
            remarks.append(f"only {each.distinct_games:,} different")
        games = ", ".join([f"{each.games:,}", *remarks])
        rows.append([each.shown, estimate(each, tuning.aim_style), games])
    return d.Table([tuning.name, tuning.aim.figure, "Games"], rows) if rows else None


def _curve(tuning: Tuning) -> d.Curve | None:
    aim, nearest = tuning.aim, tuning.nearest
    if nearest is None or nearest.mean is None:
        return None
    which = "the answer" if tuning.met else "the nearest"
    ring = d.Mark(nearest.value, nearest.mean, "", which)
    return d.Curve(
        f"`{aim.figure}`",
        tuning.aim_style,
        tuning.name,
        tuning.value_style,
        (tuning.low, tuning.high),
        [
            d.Trace("tried", [(each.value, each) for each in tuning.tried], [ring]),
            d.Trace("on fresh seeds", [(it.value, it) for it in tuning.checks], is_joined=False),
        ],
        f"The dashed line is the aim, and the ring is {which}: {nearest.shown}.",
        (aim.target, aim.within),
    )
