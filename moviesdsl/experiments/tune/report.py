"""What a search found, as a sentence and as a page of text."""

from __future__ import annotations

from moviesdsl.common.amounts import WHOLE
from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.digits import (
    FRACTION,
    PERCENT,
    RATE,
    Style,
    columns,
    currency_of,
    estimate,
    number,
    roughly,
    style_of,
)
from moviesdsl.experiments.figures import Figures, owning_to_guesses
from moviesdsl.experiments.report import brackets, caveats, closing, paragraphs, tracked_line

_MORE_GAMES = 4  # times as many, which makes each interval half as wide


def summary(tuning: Figures) -> str:
    return owning_to_guesses(_finding(tuning), [tuning["run"]] if tuning["run"] else [])


def _finding(tuning: Figures) -> str:
    name, aim, nearest = tuning["name"], tuning["aim"], tuning["nearest"]
    figure = f"`{aim['figure']}`"
    span = f"from {shown(tuning, tuning['low'])} to {shown(tuning, tuning['high'])}"
    if nearest is None:
        if tuning["interrupted"]:
            return "Stopped before any value was measured."
        if all(each["stalls"] for each in tuning["tried"]):
            return f"At every {name} tried {span}, most games are unfinished: raise --max-turns."
        return f"No game showed {figure}, at any {name} tried {span}."
    got, value, target = (
        estimate(nearest, aim_style(tuning)),
        nearest["shown"],
        _target(tuning, aim["target"]),
    )
    if tuning["interrupted"]:
        return f"Stopped early. The nearest so far is {name} = {value}, where {figure} is {got}."
    if tuning["met"]:
        return (
            f"Set {name} to {value}: on fresh seeds {figure} is then {got}, "
            f"and the aim was {target}."
        )
    if tuning["unsettled"]:
        return (
            f"It is not settled whether {name} = {value} brings {figure} near enough to {target}: "
            f"it gives {got}."
        )
    return (
        f"No {name} tried {span} brings {figure} to {target}. "
        f"The nearest is {value}, which gives {got}."
    )


def notes(tuning: Figures) -> list[str]:
    """What the sentence leaves unsaid."""
    nearest, aim, name = tuning["nearest"], tuning["aim"], tuning["name"]
    if nearest is None:
        return []
    lines, value = caveats([tuning["run"]]), nearest["value"]
    if tuning["interrupted"]:
        return lines
    intervals = [span for each in tuning["tried"] if (span := _span(each))]
    if len(intervals) > 1 and max(low for low, _ in intervals) <= min(up for _, up in intervals):
        lines.append(f"These games show no clear effect of {name} on `{aim['figure']}`.")
    elif tuning["met"] or tuning["unsettled"]:
        lines += _elsewhere(tuning, value)
    elif tuning["crossings"]:
        gaps = listing(_between(tuning, gap) for gap in tuning["crossings"])
        lines.append(f"It passes the aim {gaps}, but no value tried there comes near enough.")
    elif value in (tuning["low"], tuning["high"]):
        way = "lower" if value == tuning["low"] else "higher"
        lines.append(f"That is the end of the range, so try {way} values.")
    if tuning["unsettled"]:
        games = _MORE_GAMES * max(each["games"] for each in tuning["tried"])
        lines.append(f"To settle it, play more with --games {games}, or allow more with --within.")
    low, high = nearest["interval"] or (nearest["mean"], nearest["mean"])
    is_rough = nearest["games"] < 30 or (high - low) / 2 > aim["within"] > 0
    if tuning["met"] and is_rough and not nearest["replayed"]:
        lines.append("So few games leave this rough. Add more with --games.")
    if unfinished := nearest["unfinished"] * (aim["figure"] != "unfinished"):
        lines.append(f"That leaves out {plural(unfinished, 'game')} that did not finish.")
    return lines


def _span(tried: Figures) -> list[float] | None:
    """Its interval. Copies of a few games may have none, and stand for just what they gave."""
    if tried["repeats"] and not tried["interval"] and tried["mean"] is not None:
        return [tried["mean"], tried["mean"]]
    interval: list[float] | None = tried["interval"]
    return interval


def _elsewhere(tuning: Figures, value: int) -> list[str]:
    """A crossing is another answer only if the figure clearly leaves the aim on the way to it."""
    aim = tuning["aim"]
    away = [
        each["value"]
        for each in tuning["tried"]
        if (span := _span(each))
        and not span[0] - aim["within"] <= aim["target"] <= span[1] + aim["within"]
    ]
    gaps = [
        _between(tuning, (left, right))
        for left, right in tuning["crossings"]
        if any(value < other <= left or right <= other < value for other in away)
    ]
    return [f"It also passes the aim {listing(gaps)}: narrow the range to look there."] * bool(gaps)


def _between(tuning: Figures, gap: tuple[int, int]) -> str:
    return f"between {shown(tuning, gap[0])} and {shown(tuning, gap[1])}"


def value_style(tuning: Figures) -> Style:
    return style_of(tuning["kind"], tuning)


def aim_style(tuning: Figures) -> Style:
    return style_of(tuning["aim"]["kind"], tuning)


def shown(tuning: Figures, value: float) -> str:
    if tuning["kind"] == PERCENT:
        return currency_of(tuning).percentage(round(value * WHOLE))
    return number(value, value_style(tuning))


def _target(tuning: Figures, size: float) -> str:
    kind = tuning["aim"]["kind"]
    if kind in (RATE, PERCENT):
        return f"{size * 100:g}%"
    return number(size, aim_style(tuning) if kind == "money" else FRACTION)


def near_enough(tuning: Figures) -> str:
    kind, size = tuning["aim"]["kind"], tuning["aim"]["within"]
    within = roughly(size, kind) if kind in (RATE, PERCENT) else _target(tuning, size)
    return f"Near enough: within {within} of the aim, or too close for these games to tell."


def trials_table(tuning: Figures) -> list[list[str]]:
    rows = [[tuning["name"], tuning["aim"]["figure"], "Games", ""]]
    for each in sorted(tuning["tried"] + tuning["checks"], key=lambda each: each["value"]):
        remarks = ["on fresh seeds"] * (each["seed"] != tuning["seed"])
        remarks += [f"{each['unfinished']:,} unfinished"] * bool(each["unfinished"])
        if each["repeats"]:
            remarks.append(f"only {each['distinct_games']:,} different")
        figure = estimate(each, aim_style(tuning))
        rows.append([each["shown"], figure, f"{each['games']:,}", ", ".join(remarks)])
    return rows


def tuning_report(tuning: Figures) -> str:
    aim, run = tuning["aim"], tuning["run"]
    paste = []
    if tuning["met"]:
        paste = ["Paste this into your variant:", "", *tuning["paste"].splitlines(), ""]
        paste.append(f"Or try it first, with {tuning['option']}")
    key = brackets(tuning["tried"] + tuning["checks"])
    heading = [f"{tuning['title']}, seed {tuning['seed']}", *key, near_enough(tuning)]
    others = [e for e in run["tracked"] if e["expression"] != aim["figure"]] if run else []
    return paragraphs(
        [tuning["summary"], *tuning["notes"]],
        paste,
        *([heading, columns(trials_table(tuning))] if tuning["tried"] else []),
        [f"At {tuning['nearest']['shown']}, {tracked_line(each, run)}" for each in others],
        [guessed] if run and (guessed := closing([run])) else [],
    )
