"""The report of `simulate`."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.digits import RATE, counted, estimate, number, ordinal
from moviesdsl.experiments.named_figures import has_own_order
from moviesdsl.experiments.results import Run, SeatResult, Share, TeamResult, Tracked, TrackedValues
from moviesdsl.experiments.shape import MEASURES
from moviesdsl.reports import document as d
from moviesdsl.reports import runs
from moviesdsl.reports.rule_sheet import trial_sheet

_MOST_SHARES, _MOST_BUSY, _MOST_IDLE = 10, 6, 4


def simulation_report(run: Run) -> d.Document:
    findings, body = ["No game came to an end."], []
    if run.finished:
        findings = [_length(run), _wins(run), _shape_sentence(run)]
        body = [
            d.section("Who wins?", _winners(run)),
            d.section("How long is it?", _lengths(run)),
            d.section("Is it fun?", _shape(run)),
            d.section("Also measured", [_tracked(each, run) for each in run.tracked]),
        ]
    return d.Document(
        "How does it play?",
        run.title,
        [
            runs.cautions([run]),
            d.warnings(runs.silences(run.no_strategy)),
            findings,
            runs.strength(run.strength),
        ],
        body,
        method=runs.games_played([run]),
        has_intervals=runs.has_intervals([run]),
        notes=[
            runs.lessons(run),
            d.folded(runs.NOTES, _firing(run)),
            runs.resting_on_guesses([run]),
        ],
        rules=lambda: trial_sheet([run.trial]),
    )


def _length(run: Run) -> str:
    if run.turns.min == run.turns.max:
        return f"Each game lasted {plural(run.turns.max or 0, 'turn')}."
    return (
        f"A game lasts about {counted(run.turns.mean or 0, 'turn')}, "
        f"and 9 in 10 are over within {plural(run.turns.p90 or 0, 'turn')}."
    )


def _wins(run: Run) -> str:
    noun = "team" if run.own_teams else "seat"
    rates, sentences = [side.mean or 0 for side in run.own_teams or run.guests], []
    if min(rates) < max(rates):
        sentences.append(
            f"The {noun}s win from {number(min(rates), RATE)} to {number(max(rates), RATE)} "
            f"of games, where a fair share is {run.guests_share:.0%}."
        )
    elif len(rates) > 1:
        sentences.append(f"Every {noun} wins as often as any other.")
    sentences += [
        f"{it.name} wins {number(it.mean, RATE)} for the house." for it in run.house_seats
    ]
    return " ".join(sentences)


def _shape_sentence(run: Run) -> str:
    shape, parts = run.shape, []
    leader, winner = ("leading team", "winning team") if run.own_teams else ("leader", "winner")
    if (comebacks := shape.comebacks.mean) is not None:
        parts.append(f"the {leader} at halfway loses {comebacks * 100:.0f} games in 100")
    elif shape.lead_changes.mean is not None:
        parts.append("no one leads alone at halfway")
    if (decided := shape.decided.mean) is not None:
        parts.append(f"the {winner} takes the lead for good {decided:.0%} of the way through")
    if changes := shape.lead_changes.mean:
        parts.append(f"the lead changes hands {counted(changes, 'time')} a game")
    elif changes is not None:
        parts.append("the lead never changes hands")
    if shape.no_leader:
        parts.append(f"there is no leader, since {shape.no_leader}")
    if (first_out := shape.first_out.mean) is None:
        parts.append("no one is knocked out")
    else:
        parts.append(f"the first player is out {first_out:.0%} of the way through")
        if (games := shape.first_out.games) < run.finished:
            parts[-1] = f"in the {plural(games, 'game')} where anyone is knocked out, {parts[-1]}"
    sentence = "; ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _winners(run: Run) -> d.Blocks:
    def table(heading: str, labels: list[str], sides: Sequence[SeatResult | TeamResult]) -> d.Bars:
        fair = [None if side in run.house_seats else run.guests_share for side in sides]
        wins = [d.Cell(side, RATE, share) for side, share in zip(sides, fair, strict=True)]
        series = [d.Series("Wins", wins)]
        if run.score_kind:
            scores = [d.Cell(side.score, run.style(run.score_kind)) for side in sides]
            series.append(d.Series("Average score", scores))
        return d.Bars(heading, [*map(d.Verbatim, labels)], series)

    teams: list[SeatResult | TeamResult] = [*run.own_teams, *run.house_seats]
    places = [ordinal(place) for place in range(1, len(run.openers) + 1)]
    in_order = d.Series("Wins", [d.Cell(each, RATE, run.openers_share) for each in run.openers])
    shared = f"The win was shared in {plural(run.shared_wins, 'game')}."
    return [
        runs.fair_share_key([run.guests_share]),
        table("Team", [side.name for side in teams], teams) if run.own_teams else None,
        table("Seat", [seat.label for seat in run.seats], run.seats),
        d.Bars("Order of play", places, [in_order]) if has_own_order([run]) else None,
        d.Paragraph(_fair_share_note(run), "note"),
        d.Paragraph(shared, "note") if run.shared_wins else None,
    ]


def _fair_share_note(run: Run) -> str:
    """Explains a fair share, unless it is plainly one seat's."""
    parts = ["partners share their team's wins"] if run.own_teams else []
    if run.house:
        parts.append("the house's wins are left out of the sharing")
    if not parts or len(run.guests) == 1:
        return ""
    return f"A fair share is {run.guests_share:.1%}, since {' and '.join(parts)}."


def _lengths(run: Run) -> d.Blocks:
    rows = [
        [unit, estimate(length), *map(number, (length.median, length.p90, length.max))]
        for unit, length in (("turns", run.turns), ("rounds", run.rounds))
    ]
    return [
        d.Table(["Length", "Average", "Median", "9 in 10 within", "Longest"], rows),
        d.Histogram("Games of each length", "Turns", [(run.rules, run.turns.histogram)]),
        d.only("text", f"Ended by: {runs.commonest(run.endings)}"),
        d.only("page", _shares("How games end", run.endings) if run.endings[1:] else None),
    ]


def _shape(run: Run) -> d.Bars:
    labels, cells = [], []
    for each in MEASURES:
        if games := (found := each.found_in(run.shape)).games:
            note = f"in the {plural(games, 'game')} that show it" if games < run.finished else ""
            labels.append(each.title)
            cells.append(d.Cell(found, each.kind, note=note, meaning=each.meaning))
    return d.Bars("", labels, [d.Series("The shape of a game", cells)])


def _shares(title: str, shares: Sequence[Share]) -> d.Blocks:
    shown, rest = shares[:_MOST_SHARES], len(shares) - _MOST_SHARES
    meaning = f"{plural(rest, 'rarer one')} left out." if rest > 0 else ""
    series = d.Series(title, [d.Cell(each, RATE) for each in shown], meaning)
    return d.Bars("", [d.Verbatim(each.name) for each in shown], [series])


def _tracked(tracked: Tracked, run: Run) -> d.Blocks:
    line = runs.tracked_line(tracked, run)
    if isinstance(tracked, TrackedValues) and tracked.values:
        return [
            d.only("text", line),
            d.only("page", _shares(f"`{tracked.expression}`", tracked.values)),
        ]
    return line


def _firing(run: Run) -> list[str]:
    lines, base = runs.variants_firing(run), [each for each in run.fired if not each.in_variant]
    if busiest := sorted((each for each in base if each.times), key=lambda each: -each.times):
        times = (f"{each.name} {number(each.per_game)}" for each in busiest)
        lines.append(f"Times fired in a game: {listing(times, most=_MOST_BUSY)}.")
    return lines + runs.never_fired((each for each in base if not each.times), _MOST_IDLE)
