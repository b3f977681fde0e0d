"""What a search for a value found, in sentences."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.caveats import caveats, owning_to_guesses
from moviesdsl.experiments.digits import estimate
from moviesdsl.experiments.tune.results import Tried, Tuning

_FEW_GAMES = 30
_MORE_GAMES = 4  # times as many, which makes each interval half as wide


def summary(tuning: Tuning) -> str:
    return owning_to_guesses(_finding(tuning), [tuning.run] if tuning.run else [])


def _finding(tuning: Tuning) -> str:
    name, aim, nearest = tuning.name, tuning.aim, tuning.nearest
    figure = f"`{aim.figure}`"
    span = f"from {tuning.show_value(tuning.low)} to {tuning.show_value(tuning.high)}"
    if nearest is None:
        if tuning.interrupted:
            return "Stopped before any value was measured."
        if all(each.stalls for each in tuning.tried):
            return f"At every {name} tried {span}, most games are unfinished: raise --max-turns."
        return f"No game showed {figure}, at any {name} tried {span}."
    got, value = estimate(nearest, tuning.aim_style), nearest.shown
    target = tuning.show_figure(aim.target)
    if tuning.interrupted:
        return f"Stopped early. The nearest so far is {name} = {value}, where {figure} is {got}."
    if tuning.met:
        return (
            f"Set {name} to {value}: on fresh seeds {figure} is then {got}, "
            f"and the aim was {target}."
        )
    if tuning.unsettled:
        return (
            f"It is not settled whether {name} = {value} brings {figure} near enough to {target}: "
            f"it gives {got}."
        )
    return (
        f"No {name} tried {span} brings {figure} to {target}. "
        f"The nearest is {value}, which gives {got}."
    )


def notes(tuning: Tuning) -> list[str]:
    """Says what the summary leaves unsaid."""
    nearest, aim, name = tuning.nearest, tuning.aim, tuning.name
    if nearest is None or tuning.run is None:
        return []
    lines, value = caveats([tuning.run]), nearest.value
    if tuning.interrupted:
        return lines
    intervals = [span for each in tuning.tried if (span := _span(each))]
    if len(intervals) > 1 and max(low for low, _ in intervals) <= min(up for _, up in intervals):
        lines.append(f"These games show no clear effect of {name} on `{aim.figure}`.")
    elif tuning.met or tuning.unsettled:
        lines += _elsewhere(tuning, value)
    elif tuning.crossings:
        gaps = listing(_between(tuning, gap) for gap in tuning.crossings)
        lines.append(f"It passes the aim {gaps}, but no value tried there comes near enough.")
    elif value in (tuning.low, tuning.high):
        lines.append(_at_the_end(tuning, value == tuning.low))
    if tuning.unsettled:
        games = _MORE_GAMES * max(each.games for each in tuning.tried)
        lines.append(f"To settle it, play more with --games {games}, or allow more with --within.")
    low, high = nearest.bounds
    is_rough = nearest.games < _FEW_GAMES or (high - low) / 2 > aim.within > 0
    if tuning.met and is_rough and not nearest.replayed:
        lines.append("So few games leave this rough. Add more with --games.")
    if nearest.unfinished and aim.figure != "unfinished":
        lines.append(f"That leaves out {plural(nearest.unfinished, 'game')} that did not finish.")
    return lines


def _at_the_end(tuning: Tuning, is_low: bool) -> str:
    last = [*filter(None, map(_span, tuning.tried[:2] if is_low else tuning.tried[-2:]))]
    if len(last) == 2 and max(low for low, _ in last) <= min(high for _, high in last):
        return "That is the end of the range, but the figure may have levelled off by there."
    return f"That is the end of the range, so try {'lower' if is_low else 'higher'} values."


def _span(tried: Tried) -> list[float] | None:
    """Gives its interval. Copies of a few games may have none, and stand for what they gave."""
    if tried.repeats and not tried.interval and tried.mean is not None:
        return [tried.mean, tried.mean]
    return tried.interval


def _elsewhere(tuning: Tuning, value: float) -> list[str]:
    """Names other crossings, if the figure clearly leaves the aim on the way to them."""
    aim = tuning.aim
    away = [
        each.value
        for each in tuning.tried
        if (span := _span(each)) and not span[0] - aim.within <= aim.target <= span[1] + aim.within
    ]
    gaps = [
        _between(tuning, (left, right))
        for left, right in tuning.crossings
        if any(value < other <= left or right <= other < value for other in away)
    ]
    cure = "narrow the range to look there"
    return [f"It also passes the aim {listing(gaps)}: {cure}."] if gaps else []


def _between(tuning: Tuning, gap: Sequence[float]) -> str:
    return f"between {tuning.show_value(gap[0])} and {tuning.show_value(gap[1])}"
