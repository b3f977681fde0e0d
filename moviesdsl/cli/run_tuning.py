"""What `tune` does: read the goal, play each value that the search asks for, and report."""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

import typer

from moviesdsl.cli import run_study
from moviesdsl.cli.output import complain, show, show_json, tell
from moviesdsl.cli.progress import Progress
from moviesdsl.cli.result_files import saving
from moviesdsl.cli.run_study import Entrant, Request
from moviesdsl.common.amounts import DOLLARS, WHOLE, Currency, read_range
from moviesdsl.common.diagnostics import mistake
from moviesdsl.common.kinds import NUMBER, PERCENTAGE, Kind
from moviesdsl.common.shell import command
from moviesdsl.experiments.batch import Batch, BatchPlayer, Breakdown
from moviesdsl.experiments.digits import RATE, currency_figures, number
from moviesdsl.experiments.figures import Figures, figures
from moviesdsl.experiments.study import Study, Trial
from moviesdsl.experiments.tally import Tally
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.tune import report
from moviesdsl.experiments.tune.aim import Amount, find_aim, read_number
from moviesdsl.experiments.tune.search import REFINED, SCANNED, Reading, Search

_CHECK_TIMES = 4  # as many games
_SETTLE_TIMES = 16  # which halves a check's interval, and at most doubles the whole run
_GAMES_TO_SEE_A_STALL = 50


class Goal(NamedTuple):
    name: str
    low: int
    high: int
    kind: Kind  # of those two, as they were typed: a number or a percentage
    figure: str
    target: Amount
    within: Amount | None


def read_goal(vary: list[str], aim: list[str], within: str | None, currency: Currency) -> Goal:
    if len(vary) > 1:
        message = "Tune one thing at a time, and fix the others with --set. `sweep` can vary two."
        raise typer.BadParameter(message, param_hint="--vary")
    if len(aim) > 1:
        raise typer.BadParameter("Give one aim. --track shows other figures.", param_hint="--aim")
    name, _, span = (part.strip() for part in vary[0].partition("="))
    ends, kind = read_range(span, currency)
    if not name or len(ends) != 2:
        example = (
            "percentages, like tax=0%:20%"
            if "%" in span
            else "whole numbers, like card_price=10k:200k"
        )
        message = f"`{vary[0]}` is not NAME=LOW:HIGH. Use {example}."
        raise typer.BadParameter(message, param_hint="--vary")
    if ends[0] == ends[1]:
        raise typer.BadParameter(f"`{span}` is one value. Give a range.", param_hint="--vary")
    figure, _, wanted = (part.strip() for part in aim[0].rpartition("="))
    if not figure or figure[-1] in "<>!=" or (target := read_number(wanted, currency)) is None:
        message = f'`{aim[0]}` is not FIGURE=NUMBER. Write it like turns=60 or "round > 9=40%".'
        raise typer.BadParameter(message, param_hint="--aim")
    margin = None if within is None else read_number(within, currency)
    if within is not None and (margin is None or margin.size < 0):
        message = f"`{within}` will not do. Give a number or a share, like 3 or 10%."
        raise typer.BadParameter(message, param_hint="--within")
    return Goal(name, min(ends), max(ends), kind, figure, target, margin)


def run_tuning(entrant: Entrant, goal: Goal, request: Request) -> None:
    tuner, status = _Tuner(entrant, goal, request), 0
    try:
        tuner.run()
    except KeyboardInterrupt:
        status = 130
    except Breakdown as breakdown:
        complain(breakdown)
        status = 1
    tuning = tuner.figures(is_interrupted=bool(status))
    if request.as_json:
        show_json(tuning)
    else:
        show(report.tuning_report(tuning))
    if request.plot and tuning["tried"]:
        from moviesdsl.experiments.plots import in_our_style
        from moviesdsl.experiments.tune.plot import chart

        with saving(request.plot), in_our_style():
            chart(tuning).savefig(request.plot, dpi=120)
    if request.html and tuning["tried"]:
        from moviesdsl.cli.save_page import save_tuning

        save_tuning(request.html, tuning, tuner.first_trial)
    if status or not tuning["met"]:
        raise typer.Exit(status or 1)


class _Tuner:
    def __init__(self, entrant: Entrant, goal: Goal, request: Request) -> None:
        """Raises Mistake for whatever is wrong with the goal, before any game is played."""
        self._entrant, self._goal, self._request = entrant, goal, request
        rules = self._at(goal.low).load()
        self._routine = next(
            rules.routine_set_by(each) for each in rules.settings if each.name.text == goal.name
        )
        self._currency = rules.ruleset.currency
        if not (self._routine.kind.is_number or self._routine.kind == PERCENTAGE):
            message = f"`{goal.name}` is {self._routine.kind}, and only a number can be tuned."
            raise mistake(None, message, "To try each of several values, use `movies sweep`.")
        study = run_study.plan_study([self._at(goal.low)], request, unsaid=goal.name)
        (self.first_trial,) = study.trials
        self._aim = find_aim(goal.figure, goal.target, goal.within, self.first_trial, study.tracks)
        tracks = dict.fromkeys([*study.tracks, *filter(None, [self._aim.track])])
        self._study = replace(study, tracks=tuple(tracks), varied=(goal.name,), aim=self._aim.track)
        (checked,) = self._study.rules()
        self._title = " + ".join([checked.program().title, *checked.program().variants])
        self._set = {k: v for k, v in checked.settings_shown().items() if k != self._routine.name}
        self._search = Search(goal.low, goal.high, self._aim.within)
        self._kind = RATE if self._aim.is_rate else "number"
        self._tried: list[Figures] = []
        self._checks: list[Figures] = []
        self._latest: dict[int, tuple[Figures, Figures]] = {}  # each value's row, and its run
        self._value: int | None = None
        self._adapts = request.adapts

    def run(self) -> None:
        request, study = self._request, self._study
        if request.adapts and any(seat.kind == "bot" for seat in study.trials[0].seats):
            tell("note: The bots learn each value that is tried. --learn-games makes that quicker.")
        values = min(SCANNED + REFINED // 3, self._goal.high - self._goal.low + 1)
        expected, played = study.games * (values + _CHECK_TIMES), 0
        with (
            run_study.csv_file(request.csv, request.for_excel, study) as write,
            Progress(f"Tuning {self._goal.name}") as progress,
        ):

            def note(batch: Batch) -> None:
                nonlocal played
                write(batch.rows)
                played += batch.tallies[0].games
                progress.show(played / max(expected, played + study.games))

            def check(value: int, times: int = _CHECK_TIMES) -> Reading | None:
                seed, games = study.seed + 1 + len(self._checks), study.games * times
                return self._play(value, replace(study, seed=seed, games=games), self._checks, note)

            self._value = self._search.run(lambda v: self._play(v, study, self._tried, note), check)
            if self._value is None:
                self._value = self._search.settle(lambda v: check(v, _SETTLE_TIMES))

    def _typed(self, value: int) -> str:
        return DOLLARS.figure(value, self._goal.kind)

    def _plain(self, value: int) -> float:
        """As JSON has it."""
        return value / WHOLE if self._routine.kind == PERCENTAGE else value

    def _shown(self, value: int) -> str:
        kind = self._routine.kind
        return self._currency.figure(value, kind) if kind != NUMBER else number(value)

    def _at(self, value: int) -> Entrant:
        varied = f"{self._goal.name}={self._typed(value)}"
        return self._entrant._replace(label=varied, varied=(varied,))

    def _trial(self, value: int) -> Trial:
        first, request = self._study.trials[0], self._request
        settings = dict(first.settings) | {self._goal.name: self._typed(value)}
        trial = replace(first, label=self._at(value).label, settings=tuple(settings.items()))
        if self._adapts:
            entrants = [self._at(value)]
            (trial,) = run_study.adapted_trials(
                entrants, [trial], request.learn_games, request.jobs
            )
            self._adapts = bool(trial.adaptation)  # or each value would say that there is no bot
        return trial

    def _play(
        self, value: int, study: Study, rows: list[Figures], note: Callable[[Batch], None]
    ) -> Reading | None:
        study = replace(study, trials=(self._trial(value),))
        batch_player, totals = BatchPlayer(study), Totals(study)
        if not self._tried:
            run_study.note_slow_engine(batch_player, self._request)
        (tally,) = totals.tallies

        def until_it_stalls() -> Generator[Batch, None, None]:
            """Games that never end are the slowest to play, and show nothing."""
            with closing(run_study.batches(batch_player, self._request)) as batches:
                for batch in batches:
                    yield batch
                    if tally.games >= _GAMES_TO_SEE_A_STALL and self._stalls(tally, 0.9):
                        return

        totals.gather(until_it_stalls(), note)
        run_study.stop_at_failure([self._at(value)], study, totals)
        if totals.breakdown or totals.is_interrupted:
            raise totals.breakdown or KeyboardInterrupt
        (run,) = figures(batch_player, totals)
        self._kind, mean, interval = self._aim.read(run, tally)
        if run["replayed"]:
            interval = None
        if stalls := self._stalls(tally, 0.5):  # the few that do finish are not a fair sample
            mean = interval = None
        row = {"value": self._plain(value), "shown": self._shown(value)}
        row |= {"mean": mean, "interval": interval, "stalls": stalls}
        kept = ("games", "distinct_games", "replayed", "repeats", "unfinished", "seed")
        rows.append(row | {key: run[key] for key in kept})
        self._latest[value] = rows[-1], run
        if mean is None:
            return None
        return Reading(*(each - self._aim.target for each in (mean, *(interval or [mean, mean]))))

    def _stalls(self, tally: Tally, share: float) -> bool:
        return self._aim.name != "unfinished" and tally.games - tally.finished > share * tally.games

    def figures(self, is_interrupted: bool) -> Figures:
        aim, value, routine = self._aim, self._value, self._routine
        unsettled = self._search.unsettled() if value is None else None
        best = next((it for it in (value, unsettled) if it is not None), self._search.best())
        nearest, run = (None, None) if best is None else self._latest[best]
        line = option = None
        if value is not None:
            line = f"{routine.name} = {DOLLARS.figure(value, routine.kind)}"
            option = command("--set", f"{self._goal.name}={self._typed(value)}")
        tuning: Figures = {
            "rules": self._entrant.label,
            "title": self._title,
            "set": self._set,
            **currency_figures(self._currency),
            "seed": self._study.seed,
            "name": routine.name,
            "kind": routine.kind.family,
            "low": self._plain(self._goal.low),
            "high": self._plain(self._goal.high),
            "aim": {
                "figure": aim.name,
                "kind": self._kind,
                "target": aim.target,
                "within": aim.within,
            },
            "met": value is not None,
            "unsettled": unsettled is not None,
            "value": None if value is None else self._plain(value),
            "line": line,
            "paste": line and f"{routine.sort}s:\n    {line}",
            "option": option,
            "nearest": nearest,
            "tried": sorted(self._tried, key=lambda row: row["value"]),
            "checks": self._checks,
            "crossings": [[*map(self._plain, gap)] for gap in self._search.crossings()],
            "interrupted": is_interrupted,
            "run": run,
        }
        return {"summary": report.summary(tuning), "notes": report.notes(tuning), **tuning}
