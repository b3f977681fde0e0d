"""Turns tallies into results."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from moviesdsl.common.statistics import Counted, Sums, WinRate, histogram, percentile, plain_number
from moviesdsl.engine.core.module import Formula
from moviesdsl.experiments import results
from moviesdsl.experiments.batch import BatchPlayer
from moviesdsl.experiments.clock import pace_of
from moviesdsl.experiments.digits import PERCENT, RATE
from moviesdsl.experiments.repeats import Repeats, drop_intervals
from moviesdsl.experiments.results import Change, Run, SeatResult, Share, TeamResult
from moviesdsl.experiments.shape import MEASURES, RunShape, Shape
from moviesdsl.experiments.sides import named_teams
from moviesdsl.experiments.study import Adaptation, Trial
from moviesdsl.experiments.tally import ChangeTally, Tally
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.verdict import caution, summary
from moviesdsl.players.seats import BEST, Seat

AnyShare = TypeVar("AnyShare", bound=Share)


def runs_of(batch_player: BatchPlayer, totals: Totals) -> list[Run]:
    """Gives a run for each trial, and each after the first its change from that."""
    runs = [_run(batch_player, place, totals) for place in range(len(totals.tallies))]
    repeats = [
        runner.repeats(tally.games, tally.distinct_games)
        for runner, tally in zip(batch_player.runners, totals.tallies, strict=True)
    ]
    for run, its in zip(runs, repeats, strict=True):
        its.qualify(run)
    for place, tally in enumerate(totals.changes, 1):
        runs[place].change = _change(runs[0], runs[place], tally, (repeats[0], repeats[place]))
    return runs


def _run(batch_player: BatchPlayer, place: int, totals: Totals) -> Run:
    study, rules, tally = batch_player.study, batch_player.rules[place], totals.tallies[place]
    trial, program = study.trials[place], batch_player.runners[place].program
    sides, seats = trial.sides, len(trial.all_seats)
    left = 1 - sum(wins.mean or 0 for wins in tally.wins[sides.guests : seats])  # by the house
    teams = tuple(
        TeamResult(
            wins.mean,
            wins.wilson(),
            team.name,
            team.members,
            scores.estimate(),
            plays_together=members in sides.teams,
            fair_share=left * len(members) / sides.guests,
        )
        for members, team, wins, scores in zip(
            study.teams,
            named_teams(study.teams, trial.names),
            tally.wins[2 * seats :],
            tally.scores[seats:],
            strict=True,
        )
    )
    variants = program.variants[:-1] if trial.adaptation else program.variants
    return Run(
        rules=trial.label,
        title=" + ".join([program.title, *variants]),
        set=rules.settings_shown(),
        currency=program.currency,
        seed=study.seed,
        max_turns=study.max_turns,
        seconds_per_turn=pace_of(rules),
        engine=batch_player.runners[place].engine,
        games=tally.games,
        unfinished=tally.games - tally.finished,
        unfinished_seed=tally.unfinished_seed,
        interrupted=bool(totals.stopped_by),
        turns=_length(tally.turns),
        rounds=_length(tally.rounds),
        seats=[
            SeatResult(wins.mean, wins.wilson(), seat.name, scores.estimate(), _kind(seat, trial))
            for seat, wins, scores in zip(trial.all_seats, tally.wins, tally.scores, strict=False)
        ],
        house=tuple(sides.house),
        teams=teams,
        fair_share=left / sides.equals if teams or sides.house else None,
        openers=[WinRate(wins.mean, wins.wilson()) for wins in tally.wins[seats : 2 * seats]],
        shared_wins=tally.shared,
        score_kind=program.score_kind.family if program.scoring else None,
        endings=_shares(tally.endings, tally.finished, Share),
        shape=_shape(tally, bool(program.scoring)),
        tracked=[
            _tracked(study.tracks[number], tally, number, formula)
            for number, formula in enumerate(batch_player.tracked(place))
        ],
        fired=_fired(batch_player, place, tally),
        no_strategy=dict(_commonest_first(tally.unanswered)),
        adapted=_adapted(trial.adaptation) if trial.adaptation else None,
        study=study,
        trial=trial,
        stopped_by=totals.stopped_by,
    )


def _kind(seat: Seat, trial: Trial) -> str:
    """How long a table of `best` thinks is told under `strength`."""
    is_all_alike = trial.play and len({it.kind for it in trial.seats}) == 1
    return BEST if is_all_alike and seat.kind.startswith(f"{BEST}:") else seat.kind


def _commonest_first(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _length(counts: Counter[int]) -> results.Length:
    sums = Sums.of_counts(counts)
    return results.Length(
        sums.mean,
        sums.interval(),
        median=percentile(counts, 50),
        p90=percentile(counts, 90),
        min=min(counts, default=None),
        max=max(counts, default=None),
        histogram=histogram(counts),
    )


def _shares(counts: Counter[str], games: int, share: type[AnyShare]) -> list[AnyShare]:
    return [
        share(n / games, Sums(games, n, n).wilson(), name, n)
        for name, n in _commonest_first(counts)
    ]


def _shape(tally: Tally, has_scoring: bool) -> RunShape:
    no_leader = None if has_scoring else "the rules have no `scoring:` lines"
    if tally.scoring_slip:
        no_leader = f"the scores cannot be worked out in mid-game ({tally.scoring_slip})"
    found = {
        each.key: each.estimated(Sums() if no_leader and each.needs_leader else sums)
        for each, sums in zip(MEASURES, tally.shape, strict=True)
    }
    return RunShape(**found, no_leader=no_leader)


def _adapted(adaptation: Adaptation) -> results.Adapted:
    lesson, path = adaptation
    return results.Adapted(path, lesson.games, lesson.obstacle or None, lesson.habits, lesson.lines)


def _tracked(text: str, tally: Tally, place: int, formula: Formula | None) -> results.Tracked:
    if formula is None:
        return results.Tracked(text, None, False)
    kind, exact, sums = formula.kind.family, formula.kind.exact, tally.numbers.get(place, Sums())
    if kind == RATE:
        return results.TrackedMean(text, kind, exact, sums.mean, sums.wilson())
    if kind in ("number", "money", PERCENT):
        least, most = map(plain_number, tally.extremes[place]) if sums.count else (None, None)
        return results.TrackedAmount(text, kind, exact, sums.mean, sums.interval(), least, most)
    texts = tally.texts.get(place, Counter())
    values = _shares(texts, tally.finished, results.ValueShare)
    return results.TrackedValues(text, kind, exact, values, tally.finished - texts.total())


def _fired(batch_player: BatchPlayer, place: int, tally: Tally) -> list[results.Fired]:
    """Puts the topmost variant's first: those are what its author came to hear about."""
    files = [file.name for file in batch_player.study.trials[place].files]
    heights = {name: height for height, name in enumerate(files)}
    fired = [
        results.Fired(
            sort,
            name,
            span.source.name,
            span.line,
            in_variant=heights[span.source.name] > 0,
            times=tally.fired[number],
            per_game=tally.fired[number] / tally.games if tally.games else None,
        )
        for number, (sort, name, span) in enumerate(batch_player.runners[place].program.counted)
        if sort != "question"
        if span.source.name in heights  # not what the language itself supplies
    ]
    return sorted(fired, key=lambda each: (-heights[each.file], each.line))


def _change(first: Run, run: Run, tally: ChangeTally, repeats: Sequence[Repeats]) -> Change:
    names, example = run.trial.names, None
    if tally.example:
        old, new = tally.example
        before = [first.trial.names[seat] for seat in old.winners]
        example = results.Example(old.seed, before, [names[seat] for seat in new.winners])
    has_leader, shape = not (first.shape.no_leader or run.shape.no_leader), {}
    for each, tallied in zip(MEASURES, tally.shape, strict=True):
        sums = tallied if has_leader or not each.needs_leader else Sums()
        shape[each.key] = Counted(sums.mean, sums.interval(), sums.count)
    wins, seats = tally.wins, len(names)
    change = Change(
        summary=summary(first, run, tally, repeats),
        warning=caution(first, run, tally),
        pairs=tally.turns.count,
        turns=tally.turns.estimate(),
        rounds=tally.rounds.estimate(),
        unfinished=tally.unfinished.estimate(),
        seats=[
            SeatResult(won.mean, won.interval(), name, scores.estimate())
            for name, won, scores in zip(names, wins, tally.scores, strict=False)
        ],
        teams=tuple(
            TeamResult(won.mean, won.interval(), team.name, team.members, scores.estimate())
            for team, won, scores in zip(
                run.teams, wins[2 * seats :], tally.scores[seats:], strict=True
            )
        ),
        openers=[WinRate(won.mean, won.interval()) for won in wins[seats : 2 * seats]],
        shape=Shape(**shape),
        tracked=[
            results.TrackedChange(sums.mean, sums.interval(), text)
            for place, text in enumerate(run.study.tracks)
            for sums in [tally.numbers.get(place, Sums())]
        ],
        games_changed=tally.differing,
        winner_changed=tally.new_winners,
        example=example,
    )
    if any(each.are_replays for each in repeats):
        drop_intervals(change)
    return change
