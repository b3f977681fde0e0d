"""Figures as about a screen of text."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.common.diagnostics import listing, plural
from moviesdsl.experiments.change_tables import change_tables
from moviesdsl.experiments.clock import clock_notes
from moviesdsl.experiments.digits import (
    RATE,
    average,
    columns,
    estimate,
    number,
    ordinal,
    style_of,
    tracked_kind,
)
from moviesdsl.experiments.figures import Figures, guesses, has_bot, has_own_order
from moviesdsl.experiments.shape import shape_lines, shape_notes
from moviesdsl.experiments.sides import (
    fair_share_note,
    guests,
    house,
    house_names,
    own_teams,
    seat_label,
)

_BAR = 30
_MOST_LISTED = 6
BRACKETS = "In brackets: where the true figure lies, with 95% confidence."


def paragraphs(*blocks: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def brackets(runs: Sequence[Figures]) -> list[str]:
    """The key to the intervals, unless there are none."""
    return [] if runs and all(run["replayed"] for run in runs) else [BRACKETS]


def caveats(runs: Sequence[Figures]) -> list[str]:
    """What must be read before the figures: that games were copies, or the clock was assumed."""
    labels: dict[str, list[str]] = {}
    for run in runs:
        if run["repeats"]:
            labels.setdefault(run["repeats"], []).append(run["rules"])
    lines = [
        sentence if len(names) == len(runs) else f"{listing(names, most=4)}: {sentence}"
        for sentence, names in labels.items()
    ]
    return lines + clock_notes(runs)


def simulation(run: Figures) -> str:
    heading = [f"{run['title']}: {plural(run['games'], 'game')}, seed {run['seed']}"]
    heading += caveats([run]) + _silences(run["no_strategy"]) + _unfinished(run)
    if run["unfinished"] == run["games"]:
        return paragraphs(heading, _adapted(run), _firing(run))
    lengths = [["Length", "Average", "Median", "9 in 10 within", "Longest"]] + [
        [unit, estimate(run[unit]), *(number(run[unit][key]) for key in ("median", "p90", "max"))]
        for unit in ("turns", "rounds")
    ]
    return paragraphs(
        heading + brackets([run]),
        _teams(run),
        _seats(run),
        columns(lengths),
        _histogram(run["turns"]["histogram"]),
        shape_lines(run["shape"], run["games"] - run["unfinished"], bool(own_teams(run))),
        [_endings(run), *(tracked_line(each, run) for each in run["tracked"])],
        _adapted(run),
        _firing(run),
    )


def _teams(run: Figures) -> list[str]:
    if not (teams := own_teams(run)):
        return []
    rows = [["Team", "Wins", "Average score"]] + [
        [it["name"], estimate(it, RATE), average(it["score"], style_of(run["score_kind"], run))]
        for it in [*teams, *house(run)]
    ]
    return columns([row[: 2 + bool(run["score_kind"])] for row in rows])


def _seats(run: Figures) -> list[str]:
    rows = [["Seat", "Wins", "Average score", "Order of play", "Wins"]] + [
        [
            seat_label(seat),
            estimate(seat, "yes or no"),
            average(seat["score"], style_of(run["score_kind"], run)),
            ordinal(place),
            estimate(opener, "yes or no"),
        ]
        for place, (seat, opener) in enumerate(zip(run["seats"], run["openers"], strict=True), 1)
    ]
    shown = [0, 1, *[2] * bool(run["score_kind"]), *[3, 4] * has_own_order([run])]
    lines = columns([[row[column] for column in shown] for row in rows])
    if note := fair_share_note(run):
        lines.append(note)
    if run["shared_wins"]:
        lines.append(f"The win was shared in {plural(run['shared_wins'], 'game')}.")
    return lines


def _histogram(bins: list[dict[str, int]]) -> list[str]:
    step = -(-len(bins) // 8)
    groups = [bins[start : start + step] for start in range(0, len(bins), step)]
    counts = [sum(each["games"] for each in group) for group in groups]
    rows = [["Turns", "Games", ""]]
    for group, games in zip(groups, counts, strict=True):
        low, high = group[0]["from"], group[-1]["to"]
        bar = "#" * -(-_BAR * games // max(counts))
        rows.append([f"{low:,}" + f"-{high:,}" * (high > low), f"{games:,}", bar])
    return columns(rows) if len(groups) > 1 else []


def _commonest(shares: list[Figures], key: str) -> str:
    each = (f"{share[key]} ({share['rate']:.1%})" for share in shares)
    return listing(each, most=_MOST_LISTED)


def _endings(run: Figures) -> str:
    return f"Ended by: {_commonest(run['endings'], 'name')}"


def tracked_line(tracked: Figures, run: Figures) -> str:
    name, kind = tracked["expression"], style_of(tracked_kind(tracked), run)
    if not kind:
        return f"`{name}` has no meaning under these rules, so it is not measured."
    if "values" in tracked:
        rest = f"; {plural(tracked['others'], 'game')} had still others" * bool(tracked["others"])
        return f"{name}: {_commonest(tracked['values'], 'value')}{rest}"
    if kind == "yes or no":
        return f"{name}: yes in {estimate(tracked, kind)}"
    least, most = number(tracked["min"], kind), number(tracked["max"], kind)
    return f"{name}: average {estimate(tracked, kind)}, least {least}, most {most}"


def _unfinished(run: Figures) -> list[str]:
    if not run["unfinished"]:
        return []
    return [
        f"Unfinished after {plural(run['max_turns'], 'turn')}, and left out of the figures: "
        f"{plural(run['unfinished'], 'game')}, such as seed {run['unfinished_seed']}."
    ]


def _called(fired: Figures) -> str:
    return f"{fired['sort']} `{fired['name']}` ({fired['file']}:{fired['line']})"


def _firing(run: Figures, only_variants: bool = False) -> list[str]:
    own = [each for each in run["fired"] if each["in_variant"]]
    base = [each for each in run["fired"] if not each["in_variant"] and not only_variants]
    lines = []
    for each in sorted(own, key=lambda each: each["times"] > 0)[:_MOST_LISTED]:
        often = (
            f"fired {number(each['per_game'])} times a game"
            if each["times"] * 10 >= run["games"]
            else f"fired {plural(each['times'], 'time')} in all"
        )
        lines.append(f"The {_called(each)} {often if each['times'] else 'never fired'}.")
    if len(own) > _MOST_LISTED:
        lines.append(f"--json counts {len(own) - _MOST_LISTED} more from the variants.")
    busiest = sorted((each for each in base if each["times"]), key=lambda each: -each["times"])
    if busiest:
        times = (f"{each['name']} {number(each['per_game'])}" for each in busiest)
        lines.append(f"Times fired in a game: {listing(times, most=_MOST_LISTED)}.")
    if never := [_called(each) for each in base if not each["times"]]:
        lines.append(f"Never fired: {listing(never, most=4)}.")
    return lines


def _silences(questions: dict[str, int]) -> list[str]:
    asked = [f"`{name}` ({plural(n, 'time')})" for name, n in questions.items()]
    if not asked:
        return []
    return [
        f"The bots had no strategy for {listing(asked, most=_MOST_LISTED)}, "
        "so they passed or chose at random. People may play it differently."
    ]


def _adapted(run: Figures, label: str = "", has_lines: bool = True) -> list[str]:
    if not (adapted := run.get("adapted")):
        return []
    opening = f"{label}: " * bool(label)
    if adapted["obstacle"]:
        return [f"{opening}The bots play as before. {adapted['obstacle']}"]
    games, habits = plural(adapted["games"], "game"), [f"  {each}" for each in adapted["habits"]]
    if not adapted["lines"]:
        return [f"{opening}In {games} the bots found nothing better, and play as before.", *habits]
    lines = [f"{opening}The bots first learned these rules, in {games}.", *habits]
    advice = [f"`{line['question']}`: {line['sentence']}" for line in adapted["lines"]]
    if has_lines:
        lines += ["  What they learned:", *(f"    {each}" for each in advice[:_MOST_LISTED])]
    if adapted["file"]:
        lines.append(f"  In full: {adapted['file']}")
    return lines


def closing(runs: Sequence[Figures]) -> str:
    """The last sentence of a report whose figures rest on guesses."""
    if not (guessed := guesses(runs)):
        return ""
    cure = (
        "add --adapt, and the bots will learn the rules first"
        if has_bot(runs[0])
        else "write the answers into a strategy"
    )
    return f"These figures rest on guesses at {listing(guessed, most=_MOST_LISTED)}: {cure}."


def games_of_each(runs: Sequence[Figures]) -> str:
    run, kinds = runs[0], ", ".join(seat["kind"] for seat in guests(runs[0]))
    if names := house_names(runs):
        kinds += f"; for the house: {', '.join(names)}"
    games = plural(run["games"], "game")
    return f"{games} of each on the same seeds, seed {run['seed']}; players: {kinds}"


def comparison(runs: Sequence[Figures]) -> str:
    first = runs[0]
    heading = [games_of_each(runs), *caveats(runs), *brackets(runs)]
    verdicts = [_verdict(first, run, len(runs) == 2) for run in runs[1:]]
    return paragraphs(
        heading,
        *change_tables(runs),
        *(_adapted(run, run["rules"], len(runs) == 2) for run in runs),
        shape_notes(runs) + run_notes(runs),
        [line for each in verdicts for line in each],
    )


def run_notes(runs: Sequence[Figures]) -> list[str]:
    """In a sweep most would be the same for every value, so only what is new is said."""
    lines, seen = [], set[object]()
    silent = {
        name: sum(run["no_strategy"][name] for run in runs)
        for name in runs[0]["no_strategy"]
        if all(name in run["no_strategy"] for run in runs)
    }
    for run in runs:
        notes = _unfinished(run)
        if apart := [team["name"] for team in run.get("teams", []) if not team["plays_together"]]:
            notes.append(f"{apart[0]} are not a team here, so their figures are added up.")
        notes += [tracked_line(e, run) for e in run["tracked"] if e.get("values") or not e["kind"]]
        if len({e["name"] for r in runs for e in r["endings"]}) > 1:
            notes += [_endings(run)] * bool(run["endings"])
        live = tuple(
            (_called(each), not each["times"]) for each in run["fired"] if each["in_variant"]
        )
        notes += _firing(run, only_variants=True) if live not in seen else []
        seen.add(live)
        notes += _silences(
            {name: n for name, n in run["no_strategy"].items() if name not in silent}
        )
        idle = {_called(each) for each in runs[0]["fired"] if not each["times"]}
        base = [_called(e) for e in run["fired"] if not e["times"] and not e["in_variant"]]
        if never := [each for each in base if each not in idle or run is runs[0]]:
            notes.append(f"Never fired: {listing(never, most=3)}.")
        lines += [f"{run['rules']}: {note}" for note in notes]
    return lines + _silences(silent)


def _verdict(first: Figures, run: Figures, is_alone: bool) -> list[str]:
    change = run["change"]
    against = f" against {first['rules']}" if is_alone else ""
    lines = [f"{run['rules']}{against}: {change['summary']}"]
    if change["warning"]:
        lines.append(f"  Warning: {change['warning']}")
    if example := change["example"]:
        before, after = (listing(example[key]) or "no one" for key in ("before", "after"))
        lines.append(
            f"  The winner changed in {plural(change['winner_changed'], 'game')}, "
            f"such as seed {example['seed']}: from {before} to {after}."
        )
    return lines
