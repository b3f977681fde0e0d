"""Figures as about a screen of text."""

from __future__ import annotations

from collections.abc import Sequence

from moviesdsl.diagnostics import listing, plural
from moviesdsl.lab.figures import Figures
from moviesdsl.lab.verdict import ordinal

_BAR = 30
_MOST_LISTED = 6
_SIDE_BY_SIDE = 2  # more rulesets than this get a row each
_BRACKETS = "In brackets: where the true figure lies, with 95% confidence."


def _number(value: float | None, kind: str = "number", is_change: bool = False) -> str:
    if value is None:
        return "-"
    if kind == "yes or no":
        digits = f"{abs(value) * 100:.1f}{'' if is_change else '%'}"
    elif kind == "money":
        digits = f"${abs(value):,.0f}"
    else:
        digits = f"{abs(value):,.{0 if isinstance(value, int) else 2 if abs(value) < 1 else 1}f}"
    is_zero = not digits.strip("$0.%")
    return f"{'' if is_zero else '-' if value < 0 else '+' * is_change}{digits}"


def _value(figure: Figures, kind: str, is_change: bool = False) -> str:
    return _number(figure.get("win_rate", figure.get("mean")), kind, is_change)


def _estimate(figure: Figures, kind: str = "number", is_change: bool = False) -> str:
    value = _value(figure, kind, is_change)
    if is_change and kind == "yes or no" and value != "-":
        value += " points"
    if not figure["interval"]:
        return value
    low, high = (_number(end, kind, is_change) for end in figure["interval"])
    return f"{value} ({low} to {high})"


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _paragraphs(*paragraphs: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def has_own_order(runs: Sequence[Figures]) -> bool:
    """Whether the order of play says anything that the seats do not."""
    return any(
        seat["win_rate"] != opener["win_rate"]
        for run in runs
        for seat, opener in zip(run["seats"], run["openers"], strict=True)
    )


def simulation(run: Figures) -> str:
    heading = [f"{run['title']}: {plural(run['games'], 'game')}, seed {run['seed']}"]
    heading += _unfinished(run)
    if run["unfinished"] == run["games"]:
        return _paragraphs(heading, _firing(run), _silences(run["no_strategy"]))
    lengths = [["Length", "Average", "Median", "9 in 10 within", "Longest"]] + [
        [unit, _estimate(run[unit]), *(_number(run[unit][key]) for key in ("median", "p90", "max"))]
        for unit in ("turns", "rounds")
    ]
    return _paragraphs(
        [*heading, _BRACKETS],
        _seats(run),
        _table(lengths),
        _histogram(run["turns"]["histogram"]),
        [_endings(run), *map(_tracked, run["tracked"])],
        _firing(run) + _silences(run["no_strategy"]),
    )


def _seats(run: Figures) -> list[str]:
    rows = [["Seat", "Wins", "Average score", "Order of play", "Wins"]] + [
        [
            f"{seat['name']} ({seat['kind']})",
            _estimate(seat, "yes or no"),
            _value(seat["score"], run["score_kind"]),
            ordinal(place),
            _estimate(opener, "yes or no"),
        ]
        for place, (seat, opener) in enumerate(zip(run["seats"], run["openers"], strict=True), 1)
    ]
    columns = [0, 1, *[2] * bool(run["score_kind"]), *[3, 4] * has_own_order([run])]
    lines = _table([[row[column] for column in columns] for row in rows])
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
    return _table(rows) if len(groups) > 1 else []


def _commonest(shares: list[Figures], key: str) -> str:
    each = (f"{share[key]} ({share['rate']:.1%})" for share in shares)
    return listing(each, most=_MOST_LISTED)


def _endings(run: Figures) -> str:
    return f"Ended by: {_commonest(run['endings'], 'name')}"


def _tracked(tracked: Figures) -> str:
    name, kind = tracked["expression"], tracked["kind"]
    if "values" in tracked:
        rest = f"; {plural(tracked['others'], 'game')} had still others" * bool(tracked["others"])
        return f"{name}: {_commonest(tracked['values'], 'value')}{rest}"
    if kind == "yes or no":
        return f"{name}: yes in {_estimate(tracked, kind)}"
    least, most = _number(tracked["min"], kind), _number(tracked["max"], kind)
    return f"{name}: average {_estimate(tracked, kind)}, least {least}, most {most}"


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
            f"fired {_number(each['per_game'])} times a game"
            if each["times"] * 10 >= run["games"]
            else f"fired {plural(each['times'], 'time')} in all"
        )
        lines.append(f"The {_called(each)} {often if each['times'] else 'never fired'}.")
    if len(own) > _MOST_LISTED:
        lines.append(f"--json counts {len(own) - _MOST_LISTED} more from the variants.")
    busiest = sorted((each for each in base if each["times"]), key=lambda each: -each["times"])
    if busiest:
        times = (f"{each['name']} {_number(each['per_game'])}" for each in busiest)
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


def comparison(runs: Sequence[Figures]) -> str:
    first = runs[0]
    kinds = ", ".join(seat["kind"] for seat in first["seats"])
    heading = [
        f"{plural(first['games'], 'game')} of each on the same seeds, seed {first['seed']}; "
        f"players: {kinds}",
        _BRACKETS,
    ]
    table = _side_by_side(*runs) if len(runs) == _SIDE_BY_SIDE else _row_each(runs)
    verdicts = [_verdict(first, run, len(runs) == _SIDE_BY_SIDE) for run in runs[1:]]
    return _paragraphs(heading, table, _notes(runs), [line for each in verdicts for line in each])


def _measures(run: Figures, like: Figures, has_order: bool) -> list[tuple[str, Figures, str]]:
    """`run` may be a change. Names and kinds come from the run that it is `like`."""
    seats = list(zip((seat["name"] for seat in like["seats"]), run["seats"], strict=True))
    measures = [(unit.capitalize(), run[unit], "number") for unit in ("turns", "rounds")]
    measures += [(f"{name} wins", seat, "yes or no") for name, seat in seats]
    for place, opener in enumerate(run["openers"] if has_order else [], 1):
        measures.append((f"{ordinal(place)} to play wins", opener, "yes or no"))
    if kind := like["score_kind"]:
        measures += [(f"{name} scores", seat["score"], kind) for name, seat in seats]
    return measures + [
        (named["expression"], tracked, named["kind"])
        for named, tracked in zip(like["tracked"], run["tracked"], strict=True)
        if "mean" in named
    ]


def _side_by_side(old: Figures, new: Figures) -> list[str]:
    columns = (_measures(run, new, has_own_order([old, new])) for run in (old, new, new["change"]))
    rows = [["", old["rules"], new["rules"], "Change"]]
    for (name, before, kind), (_, after, _), (_, change, _) in zip(*columns, strict=True):
        rows.append(
            [name, _value(before, kind), _value(after, kind), _estimate(change, kind, True)]
        )
    return _table(rows)


def _row_each(runs: Sequence[Figures]) -> list[str]:
    tracks = [n for n, tracked in enumerate(runs[0]["tracked"]) if "mean" in tracked]
    names = ["Turns", "1st to play wins", *(runs[0]["tracked"][n]["expression"] for n in tracks)]
    kinds = ["number", "yes or no", *(runs[0]["tracked"][n]["kind"] for n in tracks)]

    def measures(run: Figures) -> list[Figures]:
        return [run["turns"], run["openers"][0], *(run["tracked"][n] for n in tracks)]

    rows = [["", *(title for name in names for title in (name, "Change"))]]
    for run in runs:
        row = [run["rules"]]
        for place, (measure, kind) in enumerate(zip(measures(run), kinds, strict=True)):
            change = (
                _estimate(measures(run["change"])[place], kind, True) if "change" in run else ""
            )
            row += [_value(measure, kind), change]
        rows.append(row)
    return _table(rows)


def _notes(runs: Sequence[Figures]) -> list[str]:
    """In a sweep most would be the same for every value, so only what is new is said."""
    lines, seen = [], set[object]()
    silent = {
        name: sum(run["no_strategy"][name] for run in runs)
        for name in runs[0]["no_strategy"]
        if all(name in run["no_strategy"] for run in runs)
    }
    for run in runs:
        notes = _unfinished(run) + [_tracked(each) for each in run["tracked"] if each.get("values")]
        if len(runs) <= _SIDE_BY_SIDE and len({e["name"] for r in runs for e in r["endings"]}) > 1:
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
    if example := change["example"]:
        before, after = (listing(example[key]) or "no one" for key in ("before", "after"))
        lines.append(
            f"  The winner changed in {plural(change['winner_changed'], 'game')}, "
            f"such as seed {example['seed']}: from {before} to {after}."
        )
    return lines
