"""What `--aim` asks for, and reading that figure from a run."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from moviesdsl.common.amounts import DOLLARS, SCALES, WHOLE, Currency, read_percentage
from moviesdsl.common.diagnostics import Mistake, Source, closest, listing, mistake
from moviesdsl.common.statistics import DOUBT, Estimate, Sums, percentile
from moviesdsl.engine.machine.outcomes import is_summed
from moviesdsl.experiments.digits import FRACTION, PERCENT, RATE
from moviesdsl.experiments.named_figures import NamedFigure, standard_figures
from moviesdsl.experiments.results import Run
from moviesdsl.experiments.shape import MEASURES
from moviesdsl.experiments.sides import named_teams
from moviesdsl.experiments.study import Trial
from moviesdsl.experiments.tally import Tally

_NUMBER = re.compile(r"(-?)\$?((?!0)\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*\.?\d+) ?([km%]?)")
_NEAR_SHARE = 0.05  # of the target
_NEAR_RATE = 0.02
# So that a figure can be named as in the tables, or as in the JSON.
_SAME_WORDS = {"win": "wins", "scores": "score", "second": "2nd", "third": "3rd", "fourth": "4th"}
_IDLE_WORDS = {"shape", "mean", "average", "rate", "to", "play", "player", "s"}


Reader = Callable[[Run, Tally], Estimate]


class Amount(NamedTuple):
    size: float
    is_percent: bool
    as_money: float | None = None  # `1.500` is one and a half turns, but may be €1.500


def read_number(typed: str, currency: Currency) -> Amount | None:
    """Reads such as `60`, `2.5`, `$25k`, `40%` or the game's own money."""
    money, share = currency.read(typed), read_percentage(typed)
    found = _NUMBER.fullmatch(typed.strip().lower()) if len(typed) < 40 else None
    if not found and share is not None:
        return Amount(share / WHOLE, True)
    if not found:
        return None if money is None else Amount(money, False, money)
    sign, digits, scale = found.groups()
    size = float(sign + digits.replace(",", ""))
    if scale == "%":
        return Amount(size / 100, True)
    size *= SCALES[scale]
    is_plain = currency == DOLLARS or (money is None and "," not in digits)
    return Amount(size, False, size if is_plain else money)


def _as_money(amount: Amount, name: str) -> Amount:
    if amount.as_money is None and not amount.is_percent:
        message = f"`{name}` is money, and in this game's money that could be read two ways."
        raise mistake(None, message, "Write it in digits only, or like 25k.")
    return amount if amount.as_money is None else amount._replace(size=amount.as_money)


@dataclass(frozen=True)
class Aim:
    name: str
    kind: str  # how its figure is printed
    target: float
    within: float  # a figure that is no further off than this meets it
    read: Reader
    track: str | None = None  # the expression, if it is not a figure of the report


def find_aim(
    figure: str, target: Amount, within: Amount | None, trial: Trial, tracks: Sequence[str]
) -> Aim:
    """Raises Mistake if these rules have no such figure, or it could never be that."""
    known = _report_figures(trial)
    by_words = {_words(name): name for name in known}
    # A `Red.wins` of the rules' own can be had by tracking it too.
    name = None if figure in tracks else by_words.get(_words(figure))
    if name:
        track, (kind, read) = None, known[name]
    else:
        name = track = figure
        kind, read = _kind_of(figure, trial, list(known)), partial(_tracked, figure)
    is_rate = kind == RATE
    if kind == "money":
        target, within = _as_money(target, name), within and _as_money(within, name)
    if kind == PERCENT and target.size and not target.is_percent:
        cure = f'Write it with its sign, as in --aim "{figure}=5%".'
        raise mistake(None, f"`{name}` is a percentage.", cure)
    if is_rate and not 0 <= target.size <= 1:
        message = f"`{name}` is a share, from 0% to 100%."
        raise mistake(None, message, f'Write it with a percent sign, as in --aim "{figure}=40%".')
    if within is None:
        margin = _NEAR_RATE if is_rate else _NEAR_SHARE * abs(target.size)
    elif kind in (RATE, PERCENT):  # no one means a whole 200% by `--within 2`
        margin = within.size if within.is_percent or within.size < 0.5 else within.size / 100
    else:
        margin = within.size * (abs(target.size) if within.is_percent else 1)
    return Aim(name, kind, target.size, margin, read, track)


def _words(name: str) -> frozenset[str]:
    text = re.sub(r"^first(?![ _]out)\b", "1st", name.lower())
    if not re.fullmatch(r"[\w .']+", text):
        return frozenset([text])
    return frozenset(_SAME_WORDS.get(w, w) for w in re.split(r"[ _.']+", text)) - _IDLE_WORDS


def _report_figures(trial: Trial) -> dict[str, tuple[str, Reader]]:
    """Gives each by name, with its kind."""
    known: dict[str, tuple[str, Reader]] = {}
    names, scores = [seat.name for seat in trial.seats], trial.rules([]).programs.module.score_kind
    teams = [team.name for team in named_teams(trial.sides.teams, names)]
    for each in standard_figures(names, teams, trial.sides.house):
        name = each.name if each.side else each.name.lower().replace(" ", "_")
        known[name] = each.standard_kind(scores.family), partial(_standard, each)
    for unit in ("turns", "rounds"):
        for key, percent in (("median", 50), ("p90", 90)):
            known[f"{unit}.{key}"] = "number", partial(_percentile, unit, percent)
    known["unfinished"] = RATE, lambda _, tally: _rate(tally.games - tally.finished, tally.games)
    known["shared_wins"] = RATE, lambda _, tally: _rate(tally.shared, tally.finished)
    return known


def _standard(figure: NamedFigure, run: Run, _: Tally) -> Estimate:
    if not figure.kind(run):
        raise mistake(
            None, "These rules have no scores.", "Add `scoring:` lines, or aim elsewhere."
        )
    if figure.topic == "shape" and run.shape.no_leader and MEASURES[figure.place].needs_leader:
        cure = f"`{MEASURES[figure.place].key}` needs one. Aim at another figure."
        raise mistake(None, f"There is no leader, since {run.shape.no_leader}.", cure)
    return figure.found_in(run)


def _percentile(unit: str, percent: int, _: Run, tally: Tally) -> Estimate:
    """Gives it, between the games whose ranks are a binomial margin to either side."""
    counts = getattr(tally, unit)
    margin = NormalDist().inv_cdf(1 - DOUBT / 2) * sqrt(percent * (100 - percent))
    margin /= sqrt(counts.total() or 1)
    ends = [percentile(counts, min(100, percent + side * margin)) for side in (-1, 1)]
    interval = [float(end) for end in ends if end is not None]
    return Estimate(percentile(counts, percent), interval or None)


def _rate(games: int, among: int) -> Estimate:
    sums = Sums(among, games, games)
    return Estimate(sums.mean, sums.wilson())


def _tracked(expression: str, run: Run, _: Tally) -> Estimate:
    return next(
        it for it in run.tracked if it.expression == expression and isinstance(it, Estimate)
    )


def _kind_of(expression: str, trial: Trial, figures: list[str]) -> str:
    span = Source("--aim", expression).whole()
    try:
        kind = trial.rules([expression]).program().snippets[expression].kind
    except Mistake as slip:
        first = slip.diagnostics[0]
        message = f"The report has no figure called `{expression}`."
        is_name = re.fullmatch(r"[\w .']+", expression)
        if is_name and (near := closest(expression, figures)):
            raise mistake(span, message, f"Did you mean `{near}`?") from None
        if not is_name or "Did you mean" in first.cure:
            raise mistake(span, first.message, first.cure) from None
        some = [name for name in figures if " " not in name] + [figures[2]]
        cure = f"Aim at {listing((f'`{name}`' for name in some), 'or')}, "
        raise mistake(span, message, f"{cure}or at anything that --track takes.") from None
    if not is_summed(kind):
        cure = "Aim at a number, an amount or a condition, such as `round > 10`."
        raise mistake(span, f"`{expression}` is {kind}, which has no average.", cure)
    return FRACTION if kind.family == "number" and kind.exact else kind.family
