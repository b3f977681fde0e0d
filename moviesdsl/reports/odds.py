"""The report of `odds`."""

from __future__ import annotations

from itertools import accumulate, groupby
from math import floor, log10

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.digits import FRACTION, PERCENT, chance, in_words, number, rough
from moviesdsl.experiments.odds.results import Odds, Outcome
from moviesdsl.reports import document as d
from moviesdsl.reports.rule_sheet import rule_sheet

_MOST_ROWS = 30
_TAIL = 0.0005  # in a long chart, the rarest at each end are one row
_LONG_ODDS = 0.1  # below this, a chance is also given as 1 in so many


def odds_report(odds: Odds) -> d.Document:
    return d.Document(
        "What are the odds?",
        " + ".join([odds.title, *odds.variants]),
        [d.Verbatim(_headline(odds)), d.warnings(odds.cautions)],
        _chart(odds),
        method=[d.Verbatim(_moment(odds)), _method(odds)],
        rules=lambda: rule_sheet([odds.rules]),
    )


def _chance(odds: Odds, share: float) -> str:
    return chance(share, 2 if odds.samples is None or odds.samples >= 10**5 else 1)


def _value(odds: Odds, value: bool | float | str | None) -> str:
    if value is None or isinstance(value, str):
        return "(no end)" if value is None else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if odds.kind.family == "money":
        return number(value, odds.rules.ruleset.currency)
    return number(value, PERCENT if odds.kind.family == PERCENT else FRACTION)


def _headline(odds: Odds) -> str:
    subject, about = odds.expression.strip(), "" if odds.exact else "about "
    if odds.chance is not None:
        return f"The chance that {subject} is {_chance_in_words(odds, odds.chance)}."
    outcomes = [it for it in odds.outcomes if it.value is not None]
    if not outcomes:
        return f"No game ends, so {subject} has no value at the end."
    if len(odds.outcomes) == 1:
        always = "is certain to be" if odds.exact else "was, in every sample,"
        return f"{subject} {always} {_value(odds, outcomes[0].value)}."
    top = max(it.chance for it in outcomes)
    likeliest = [_value(odds, it.value) for it in outcomes if it.chance > top * (1 - 1e-9)]
    most = f"is most often {listing(likeliest, 'or', most=4)}, with {about}{_chance(odds, top)}"
    most += " each" if len(likeliest) > 1 else ""
    if len(likeliest) == len(outcomes):
        most = f"has {len(outcomes):,} values, which are equally likely"
    if odds.mean is None:
        return f"{subject} {most}."
    between = (
        ""
        if not odds.interval
        else " ({} to {})".format(*(_value(odds, it) for it in odds.interval))
    )
    return f"On average, {subject} is {about}{_value(odds, odds.mean)}{between}. It {most}."


def _chance_in_words(odds: Odds, share: float) -> str:
    if odds.interval:
        low, high = (_chance(odds, it) for it in odds.interval)
        return f"about {_chance(odds, share)} ({low} to {high})"
    if odds.fraction:
        return "{:,} in {:,}".format(*odds.fraction) + f", or {chance(share)}"
    if chance(share) == "0%" and share > 100 * odds.left_out:
        return f"about 1 in {in_words(-log10(share))}"
    if chance(share) in ("0%", "100%"):
        is_sure = share in (0, 1) and not odds.left_out
        if share > 0.5:
            return "100%: it is certain" if is_sure else "as good as 100%"
        return "0%: it cannot happen" if is_sure else "less than 1 in a trillion"
    return chance(share) + (f", or about 1 in {rough(1 / share)}" if share < _LONG_ODDS else "")


def _moment(odds: Odds) -> str:
    kinds = {seat.kind for seat in odds.seats}
    seats = listing(f"{seat.name} as {seat.kind}" for seat in odds.seats)
    if len(kinds) == 1:
        seats = f"{plural(len(odds.seats), 'player')} playing as {odds.seats[0].kind}"
    seats = seats if odds.rules.ruleset.questions else plural(len(odds.seats), "player")
    when = "at the end of the game" if odds.turns is None else f"after {plural(odds.turns, 'turn')}"
    if odds.from_turn is None:
        return (
            f"That is {when}, with {seats}."
            if odds.turns != 0
            else "That is before the first turn. --turns or --to-end plays on first."
        )
    knowing = f"knowing only what {odds.seen_by or 'an onlooker'} has seen"
    if odds.turns == 0:
        return (
            f"That is as things stand in turn {odds.from_turn:,}, {knowing}. --turns or --to-end "
            "plays on first."
        )
    if odds.turns:
        when = f"at the end of turn {odds.from_turn + odds.turns - 1:,}"
    return f"That is {when}, playing on from turn {odds.from_turn:,} with {seats}, and {knowing}."


def _method(odds: Odds) -> str:
    if odds.samples is not None:
        brackets = (
            " In brackets: where the true figure lies, with 95% confidence."
            if odds.interval
            else ""
        )
        return (
            f"This is an estimate from {plural(odds.samples, 'sample')}, since "
            f"{odds.why_sampled}.{brackets}"
        )
    if not odds.exact:
        return (
            "The ways that it can go were counted, but for the rarest, which together come up "
            f"about once in {rough(1 / odds.left_out)} times."
        )
    if odds.left_out:
        return (
            "This is exact, to 12 places: the ways that it can go were counted until all the rest "
            "together could not change a digit."
        )
    return "This is exact: every way that it can go was counted."


def _chart(odds: Odds) -> d.Blocks:
    outcomes = odds.outcomes
    if len(outcomes) < 2 or (
        odds.chance is not None and len(outcomes) == 2 and chance(odds.chance) in ("0%", "100%")
    ):
        return None
    if odds.mean is None:
        shown, rest = outcomes[:_MOST_ROWS], sum(it.chance for it in outcomes[_MOST_ROWS:])
        rows = [(d.Verbatim(_value(odds, it.value)), it.chance) for it in shown]
        rows += [(d.Verbatim("(any other)"), rest)] if rest else []
        return d.Distribution(
            ["Result", "Chance"], [d.Outcome(label, it, [_chance(odds, it)]) for label, it in rows]
        )
    groups = _grouped([it for it in outcomes if it.value is not None])
    shares = [sum(it.chance for it in group) for group in groups]
    at_least = [*accumulate(reversed(shares))][::-1]
    labels = [_span(odds, group, is_last=group is groups[-1]) for group in groups]
    drawn = [
        d.Outcome(label, share, [_chance(odds, share), _chance(odds, min(1, more))])
        for label, share, more in zip(labels, shares, at_least, strict=True)
    ]
    drawn += [
        d.Outcome("(no end)", it.chance, [_chance(odds, it.chance), ""])
        for it in outcomes
        if it.value is None
    ]
    return d.Distribution(["Result", "Chance", "That or more"], drawn)


def _grouped(outcomes: list[Outcome]) -> list[list[Outcome]]:
    """Puts numbers in bands of one round width, if there are too many for a row each."""
    if len(outcomes) <= _MOST_ROWS:
        return [[it] for it in outcomes]
    values, so_far = (
        [float(it.value or 0) for it in outcomes],
        [*accumulate(it.chance for it in outcomes)],
    )
    low = next(
        value for value, below in zip(values, so_far, strict=True) if below >= _TAIL * so_far[-1]
    )
    high = next(
        value
        for value, below in zip(values, so_far, strict=True)
        if below >= (1 - _TAIL) * so_far[-1]
    )
    widths = (digit * 10.0**power for power in range(-6, 18) for digit in (1, 2, 5))
    are_whole = all(value % 1 == 0 for value in values)
    width = next(
        it for it in widths if (high - low) / it < _MOST_ROWS - 1 and (it >= 1 or not are_whole)
    )
    bands = groupby(outcomes, lambda it: floor(min(max(float(it.value or 0), low), high) / width))
    return [[*band] for _, band in bands]


def _span(odds: Odds, group: list[Outcome], is_last: bool) -> str:
    first, last = (_value(odds, it.value) for it in (group[0], group[-1]))
    if is_last and odds.left_out and len(group) > 1:
        return f"{first} or more"
    return first if first == last else f"{first} to {last}"
