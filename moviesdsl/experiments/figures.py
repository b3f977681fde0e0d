"""Turns tallies into the figures that `--json` prints, and that reports and plots are made from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import Any

from moviesdsl.common.diagnostics import listing
from moviesdsl.common.statistics import Sums, histogram, percentile, plain_number
from moviesdsl.engine.core.module import Formula
from moviesdsl.experiments.batch import BatchPlayer
from moviesdsl.experiments.clock import clock_figures
from moviesdsl.experiments.digits import PERCENT, currency_figures, style_of
from moviesdsl.experiments.repeats import Repeats, drop_intervals
from moviesdsl.experiments.shape import MEASURES, NO_SCORING
from moviesdsl.experiments.sides import own_teams, team_figures
from moviesdsl.experiments.study import Adaptation, Study, Trial
from moviesdsl.experiments.tally import Change, Tally, Teams
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.verdict import caution, owning_to_repeats, verdict, what_happened

Figures = dict[str, Any]


def figures(batch_player: BatchPlayer, totals: Totals) -> list[Figures]:
    """One for each trial. What cannot be told from so few games is None."""
    runs = [_run(batch_player, trial, tally) for trial, tally in enumerate(totals.tallies)]
    for run in runs:
        run["interrupted"] = totals.is_interrupted or bool(totals.breakdown)
    repeats = [
        runner.repeats(tally.games, tally.distinct_games)
        for runner, tally in zip(batch_player.runners, totals.tallies, strict=True)
    ]
    runs = [its.qualified(run) for run, its in zip(runs, repeats, strict=True)]
    for trial, change in enumerate(totals.changes, 1):
        has_leader = not any(runs[n]["shape"]["no_leader"] for n in (0, trial))
        runs[trial]["change"] = _change(batch_player.study, trial, change)
        runs[trial]["change"]["shape"] = _shape_change(change, has_leader)
        runs[trial]["change"] |= _in_words(runs, trial, change, (repeats[0], repeats[trial]))
        if repeats[0].are_replays or repeats[trial].are_replays:
            drop_intervals(runs[trial]["change"])
    return runs


def has_own_order(runs: Sequence[Figures]) -> bool:
    """Whether the order of play says anything that the seats do not."""
    if len({len(own_teams(run)) for run in runs}) > 1:
        return False  # a seat's wins cannot be set beside a team's
    return any(
        seat["win_rate"] != opener["win_rate"]
        for run in runs
        for seat, opener in zip(run["seats"], run["openers"], strict=True)
    )


def averaged_tracks(runs: Sequence[Figures]) -> list[int]:
    """The places of the tracked expressions that give an average or a rate under some ruleset."""
    by_place = zip(*(run["tracked"] for run in runs), strict=True)
    return [n for n, each in enumerate(by_place) if any("mean" in tracked for tracked in each)]


def _mean(sums: Sums) -> Figures:
    return {"mean": sums.mean, "interval": sums.interval()}


def _wins(sums: Sums) -> Figures:
    return {"win_rate": sums.mean, "interval": sums.wilson()}


def _length(counts: Counter[int]) -> Figures:
    return {
        **_mean(Sums.of_counts(counts)),
        "median": percentile(counts, 50),
        "p90": percentile(counts, 90),
        "min": min(counts, default=None),
        "max": max(counts, default=None),
        "histogram": histogram(counts),
    }


def _shares(counts: Counter[str], games: int, key: str) -> list[Figures]:
    return [
        {key: name, "games": n, "rate": n / games, "interval": Sums(games, n, n).wilson()}
        for name, n in sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    ]


def _run(batch_player: BatchPlayer, place: int, tally: Tally) -> Figures:
    trial, program = batch_player.study.trials[place], batch_player.runners[place].program
    seats = len(trial.all_seats)
    variants = program.variants[:-1] if trial.adaptation else program.variants
    return {
        "rules": trial.label,
        "title": " + ".join([program.title, *variants]),
        "set": batch_player.rules[place].settings_shown(),
        **currency_figures(program.currency),
        "seed": batch_player.study.seed,
        "max_turns": batch_player.study.max_turns,
        **clock_figures(batch_player.rules[place]),
        "engine": batch_player.runners[place].engine,
        "games": tally.games,
        "unfinished": tally.games - tally.finished,
        "unfinished_seed": tally.unfinished_seed,
        "turns": _length(tally.turns),
        "rounds": _length(tally.rounds),
        "seats": [
            {"name": seat.name, "kind": seat.kind, **_wins(wins), "score": _mean(scores)}
            for seat, wins, scores in zip(trial.all_seats, tally.wins, tally.scores, strict=False)
        ],
        **_sides(trial, batch_player.study.teams, tally),
        "openers": [_wins(wins) for wins in tally.wins[seats : 2 * seats]],
        "shared_wins": tally.shared,
        "score_kind": program.score_kind.family if program.scoring else None,
        "endings": _shares(tally.endings, tally.finished, "name"),
        "shape": _shape(tally, bool(program.scoring)),
        "tracked": [
            {"expression": batch_player.study.tracks[number]} | _tracked(tally, number, formula)
            for number, formula in enumerate(batch_player.tracked(place))
        ],
        "fired": _fired(batch_player, place, tally),
        "no_strategy": dict(sorted(tally.unanswered.items(), key=lambda item: (-item[1], item[0]))),
        **({"adapted": _adapted(trial.adaptation)} if trial.adaptation else {}),
    }


def _sides(trial: Trial, teams: Teams, tally: Tally) -> Figures:
    sides, seats = trial.sides, len(trial.all_seats)
    left = 1 - sum(wins.mean or 0 for wins in tally.wins[sides.guests : seats])  # by the house
    found: Figures = {"house": [*sides.house]} if sides.house else {}
    if teams:
        found["teams"] = [
            team_figures(team, trial.names)
            | {"plays_together": team in sides.teams, **_wins(wins), "score": _mean(scores)}
            | {"fair_share": left * len(team) / sides.guests}
            for team, wins, scores in zip(
                teams, tally.wins[2 * seats :], tally.scores[seats:], strict=True
            )
        ]
    return found and found | {"fair_share": left / sides.equals}


def _shape(tally: Tally, has_scoring: bool) -> Figures:
    no_leader = None if has_scoring else NO_SCORING
    if tally.scoring_slip:
        no_leader = f"the scores cannot be worked out in mid-game ({tally.scoring_slip})"
    shape = {}
    for each, tallied in zip(MEASURES, tally.shape, strict=True):
        sums = Sums() if no_leader and each.needs_leader else tallied
        interval = sums.wilson() if each.is_rate else sums.interval()
        if interval and not each.is_rate:  # few games would take Student's past what can be
            interval = [max(0.0, interval[0]), min(1.0 if each.unit > 1 else inf, interval[1])]
        shape[each.key] = {"mean": sums.mean, "interval": interval, "games": sums.count}
    return {**shape, "no_leader": no_leader}


def _shape_change(change: Change, has_leader: bool) -> Figures:
    shape = {}
    for each, tallied in zip(MEASURES, change.shape, strict=True):
        sums = tallied if has_leader or not each.needs_leader else Sums()
        shape[each.key] = {**_mean(sums), "games": sums.count}
    return shape


def _adapted(adaptation: Adaptation) -> Figures:
    lesson = adaptation.lesson
    return {
        "file": adaptation.path,
        "games": lesson.games,
        "obstacle": lesson.obstacle or None,
        "habits": lesson.habits,
        "lines": [line._asdict() for line in lesson.lines],
    }


def guesses(runs: Sequence[Figures]) -> list[str]:
    """The questions that no strategy answered, not even one that was learned."""
    return list(dict.fromkeys(f"`{name}`" for run in runs for name in run["no_strategy"]))


def owning_to_guesses(sentence: str, runs: Sequence[Figures]) -> str:
    """Adds to a finding that it rests on guesses, if it does."""
    if not (guessed := guesses(runs)):
        return sentence
    cure = ", so try --adapt" if has_bot(runs[-1]) else ""
    return f"{sentence[:-1]}; but the bots guessed at {listing(guessed, most=3)}{cure}."


def has_bot(run: Figures) -> bool:
    """Whether `--adapt` would change anything."""
    return any(seat["kind"] == "bot" for seat in run["seats"])


def _tracked(tally: Tally, place: int, formula: Formula | None) -> Figures:
    if formula is None:
        return {"kind": None, "exact": False}
    kind = formula.kind
    return {"kind": kind.family, "exact": kind.exact} | _values(tally, place, kind.family)


def _values(tally: Tally, place: int, family: str) -> Figures:
    sums = tally.numbers.get(place, Sums())
    if family == "yes or no":
        return {"mean": sums.mean, "interval": sums.wilson()}
    if family in ("number", "money", PERCENT):
        least, most = map(plain_number, tally.extremes[place]) if sums.count else (None, None)
        return {**_mean(sums), "min": least, "max": most}
    texts = tally.texts.get(place, Counter())
    others = tally.finished - texts.total()
    return {"values": _shares(texts, tally.finished, "value"), "others": others}


def _fired(batch_player: BatchPlayer, place: int, tally: Tally) -> list[Figures]:
    """The topmost variant's first: those are what its author came to hear about."""
    files = [file.name for file in batch_player.study.trials[place].files]
    heights = {name: height for height, name in enumerate(files)}
    fired: list[Figures] = [
        {
            "sort": sort,
            "name": name,
            "file": span.source.name,
            "line": span.line,
            "in_variant": heights[span.source.name] > 0,
            "times": tally.fired[number],
            "per_game": tally.fired[number] / tally.games if tally.games else None,
        }
        for number, (sort, name, span) in enumerate(batch_player.runners[place].program.counted)
        if sort != "question"
        if span.source.name in heights  # not what the language itself supplies
    ]
    return sorted(fired, key=lambda each: (-heights[each["file"]], each["line"]))


def _change(study: Study, place: int, change: Change) -> Figures:
    before, after = study.trials[0].names, study.trials[place].names
    example = None
    if change.example:
        old, new = change.example
        example = {
            "seed": old.seed,
            "before": [before[seat] for seat in old.winners],
            "after": [after[seat] for seat in new.winners],
        }
    wins = [{"win_rate": sums.mean, "interval": sums.interval()} for sums in change.wins]
    teams = [
        team_figures(team, after) | won | {"score": _mean(scores)}
        for team, won, scores in zip(
            study.teams, wins[2 * len(after) :], change.scores[len(after) :], strict=True
        )
    ]
    return {
        "pairs": change.turns.count,
        "turns": _mean(change.turns),
        "rounds": _mean(change.rounds),
        "unfinished": _mean(change.unfinished),
        "seats": [
            {"name": name, **won, "score": _mean(scores)}
            for name, won, scores in zip(after, wins, change.scores, strict=False)
        ],
        **({"teams": teams} if teams else {}),
        "openers": wins[len(after) : 2 * len(after)],
        "tracked": [
            {"expression": text, **_mean(change.numbers.get(number, Sums()))}
            for number, text in enumerate(study.tracks)
        ],
        "winner_changed": change.new_winners,
        "example": example,
    }


def _in_words(
    runs: Sequence[Figures], place: int, change: Change, repeats: tuple[Repeats, Repeats]
) -> Figures:
    run, names = runs[place], [seat["name"] for seat in runs[place]["seats"]]
    tracks = [(each["expression"], style_of(each["kind"], run)) for each in run["tracked"]]
    shared = {(each["file"], each["line"]) for each in runs[0]["fired"]}
    own = [
        each["times"]
        for each in run["fired"]
        if each["in_variant"] and (each["file"], each["line"]) not in shared
    ]
    has_leader = not (runs[0]["shape"]["no_leader"] or run["shape"]["no_leader"])
    # Where no one chooses, one game is all that the rules have, so it shows what they do.
    if any(each.are_replays and each.has_questions for each in repeats):
        summary = what_happened(change, tracks)
    else:
        summary = verdict(change, names, len(runs) - 1, tracks, has_leader)
    if any(each.are_few and (each.has_strategy or each.are_replays) for each in repeats):
        summary = owning_to_repeats(summary, *repeats)
    return {
        "games_changed": change.differing,
        "summary": owning_to_guesses(summary, [runs[0], run]),
        "warning": caution(change, own),
    }
