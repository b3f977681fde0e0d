"""`tune`: reads the goal, and plays each value that the search asks for."""

from __future__ import annotations

import re
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from moviesdsl.common.amounts import DOLLARS, WHOLE, Currency, read_range
from moviesdsl.common.diagnostics import mistake
from moviesdsl.common.kinds import NUMBER, PERCENTAGE, Kind
from moviesdsl.common.options import BadOption
from moviesdsl.common.shell import command
from moviesdsl.common.shipped import shipped
from moviesdsl.experiments import simulation
from moviesdsl.experiments.batch import Batch, BatchPlayer, Breakdown
from moviesdsl.experiments.digits import number
from moviesdsl.experiments.figures import runs_of
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import GAMES, StudyOptions
from moviesdsl.experiments.results import Run
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.study import Study, Trial
from moviesdsl.experiments.tally import Tally
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.tune import findings
from moviesdsl.experiments.tune.aim import Amount, find_aim, read_number
from moviesdsl.experiments.tune.results import Target, Tried, Tuning
from moviesdsl.experiments.tune.search import REFINED, SCANNED, Reading, Search

_CHECK_TIMES = 4  # as many games
_SETTLE_TIMES = 16  # which halves a check's interval, and at most doubles the whole run
_GAMES_TO_SEE_A_STALL = 50
_SECONDS_FOR_A_VALUE, _FEWEST_GAMES = 2, 30  # of `best`, unless the games are counted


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
        raise BadOption(message, "--vary")
    if len(aim) > 1:
        raise BadOption("Give one aim. --track shows other figures.", "--aim")
    name, _, span = (part.strip() for part in vary[0].partition("="))
    ends, kind = read_range(span, currency)
    if not name or len(ends) != 2:
        example = (
            "percentages, like tax=0%:20%"
            if "%" in span
            else "whole numbers, like card_price=10k:200k"
        )
        message = f"`{vary[0]}` is not NAME=LOW:HIGH. Use {example}."
        raise BadOption(message, "--vary")
    if ends[0] == ends[1]:
        raise BadOption(f"`{span}` is one value. Give a range.", "--vary")
    figure, _, wanted = (part.strip() for part in aim[0].rpartition("="))
    if re.match(r"fair|even|balance", wanted, re.IGNORECASE) and not figure:
        message = "`tune` aims at one figure. For the fairest value, run `movies sweep`."
        raise BadOption(message, "--aim")
    if not figure or figure[-1] in "<>!=" or (target := read_number(wanted, currency)) is None:
        message = f'`{aim[0]}` is not FIGURE=NUMBER. Write it like turns=60 or "round > 9=40%".'
        raise BadOption(message, "--aim")
    margin = None if within is None else read_number(within, currency)
    if within is not None and (margin is None or margin.size < 0):
        message = f"`{within}` will not do. Give a number or a share, like 3 or 10%."
        raise BadOption(message, "--within")
    return Goal(name, min(ends), max(ends), kind, figure, target, margin)


def tune(spec: RulesSpec, goal: Goal, options: StudyOptions, observer: Observer) -> Tuning:
    """Searches for a value that meets the goal. If it is stopped, it gives the nearest so far."""
    tuner = _Tuner(spec, goal, options, observer)
    try:
        tuner.run()
    except (KeyboardInterrupt, Breakdown) as stop:
        if isinstance(stop, Breakdown):
            observer.warn(str(stop))
        return tuner.result(stop)
    return tuner.result(None)


def _own_line(spec: RulesSpec, name: str) -> str | None:
    """Finds where a user's variant last gives it. A second line there would be a mistake."""
    files = {path.name for path in shipped().values()}
    places = (
        f"line {span.line} of {span.source.name}"
        for layer in reversed(spec.load().linked.layers)
        if layer.is_variant and layer.file.source.name not in (*files, "--set")
        for span, symbol in layer.symbols.items()
        if symbol.name == name
    )
    return next(places, None)


class _Tuner:
    def __init__(
        self, spec: RulesSpec, goal: Goal, options: StudyOptions, observer: Observer
    ) -> None:
        """Raises Mistake for whatever is wrong with the goal, before any game is played."""
        self._spec, self._goal, self._options, self._observer = spec, goal, options, observer
        rules = self._at(goal.low).load()
        self._routine = next(
            rules.routine_set_by(each) for each in rules.settings if each.name.text == goal.name
        )
        self._own_line = _own_line(spec, self._routine.name)
        self._currency = rules.ruleset.currency
        if not (self._routine.kind.is_number or self._routine.kind == PERCENTAGE):
            message = f"`{goal.name}` is {self._routine.kind}, and only a number can be tuned."
            raise mistake(None, message, "To try each of several values, use `movies sweep`.")
        study = simulation.plan_study([self._at(goal.low)], options, observer, unsaid=goal.name)
        self._aim = find_aim(goal.figure, goal.target, goal.within, study.trials[0], study.tracks)
        tracks = dict.fromkeys([*study.tracks, *filter(None, [self._aim.track])])
        self._study = replace(study, tracks=tuple(tracks), varied=(goal.name,), aim=self._aim.track)
        (checked,) = self._study.rules()
        self._title = " + ".join([checked.program().title, *checked.program().variants])
        self._set = {k: v for k, v in checked.settings_shown().items() if k != self._routine.name}
        self._search = Search(goal.low, goal.high, self._aim.within)
        self._tried: list[Tried] = []
        self._checks: list[Tried] = []
        self._latest: dict[int, tuple[Tried, Run]] = {}  # each value's row, and its run
        self._value: int | None = None
        self._adapts = options.adapt

    def run(self) -> None:
        if self._study.seconds:
            self._study = self._counted(self._study)
        study, observer = self._study, self._observer
        if self._adapts and any(seat.kind == "bot" for seat in study.trials[0].seats):
            cure = "--learn-games makes that quicker."
            observer.tell(f"note: The bots learn each value that is tried. {cure}")
        values = min(SCANNED + REFINED // 3, self._goal.high - self._goal.low + 1)
        expected, played = study.games * (values + _CHECK_TIMES), 0
        with (
            simulation.csv_file(study, self._options) as write,
            observer.progress(f"Tuning {self._goal.name}") as show_progress,
        ):

            def note(batch: Batch) -> None:
                nonlocal played
                write(batch.csv)
                played += batch.tallies[0].games
                show_progress(played / max(expected, played + study.games))

            def check(value: int, times: int = _CHECK_TIMES) -> Reading | None:
                seed, games = study.seed + 1 + len(self._checks), study.games * times
                return self._play(value, replace(study, seed=seed, games=games), self._checks, note)

            self._value = self._search.run(lambda v: self._play(v, study, self._tried, note), check)
            if self._value is None:
                self._value = self._search.settle(lambda v: check(v, _SETTLE_TIMES))
        if self._options.best and (nearest := self._nearest()) is not None:
            run = self._latest[nearest][1]
            simulation.add_strength([run], self._options, observer)
            if run.stopped_by:
                raise run.stopped_by

    def _counted(self, study: Study) -> Study:
        """Sets the games for each value by how many the first has time for."""
        pilot = BatchPlayer(replace(study, seconds=_SECONDS_FOR_A_VALUE, rows=None))
        options = replace(self._options, csv=None, excel=False)
        (run,) = simulation.played(pilot, "Timing the games", options, self._observer)
        if run.stopped_by:
            raise run.stopped_by
        return replace(study, games=min(GAMES, max(_FEWEST_GAMES, run.games)), seconds=None)

    def _nearest(self) -> int | None:
        found = self._value, self._search.unsettled(), self._search.best()
        return next((it for it in found if it is not None), None)

    def _typed(self, value: int) -> str:
        return DOLLARS.figure(value, self._goal.kind)

    def _plain(self, value: int) -> float:
        """Gives the value as JSON has it."""
        return value / WHOLE if self._routine.kind == PERCENTAGE else value

    def _shown(self, value: int) -> str:
        kind = self._routine.kind
        return self._currency.figure(value, kind) if kind != NUMBER else number(value)

    def _at(self, value: int) -> RulesSpec:
        return replace(self._spec, varied=(f"{self._goal.name}={self._typed(value)}",))

    def _trial(self, value: int) -> Trial:
        first = self._study.trials[0]
        settings = dict(first.settings) | {self._goal.name: self._typed(value)}
        trial = replace(first, spec=self._at(value), settings=tuple(settings.items()))
        if trial.play:
            loaded = [trial.rules([])]
            (trial,) = simulation.with_best((trial,), loaded, self._options, self._observer, True)
        if self._adapts:
            (trial,) = simulation.adapted_trials([trial], self._options, self._observer)
            self._adapts = bool(trial.adaptation)  # or each value would say that there is no bot
        return trial

    def _play(
        self, value: int, study: Study, rows: list[Tried], note: Callable[[Batch], None]
    ) -> Reading | None:
        study = replace(study, trials=(self._trial(value),))
        batch_player, totals = BatchPlayer(study), Totals(study)
        if not self._tried:
            simulation.note_slow_engine(batch_player, self._observer)
        (tally,) = totals.tallies

        def until_it_stalls() -> Generator[Batch, None, None]:
            """Stops early, since games that never end are the slowest to play, and show nothing."""
            batches = simulation.batches(batch_player, self._options, self._observer)
            with closing(batches):
                for batch in batches:
                    yield batch
                    if tally.games >= _GAMES_TO_SEE_A_STALL and self._stalls(tally, 0.9):
                        return

        totals.gather(until_it_stalls(), note)
        simulation.stop_at_failure(study, totals)
        if totals.stopped_by:
            raise totals.stopped_by
        (run,) = runs_of(batch_player, totals)
        found = self._aim.read(run, tally)
        stalls = self._stalls(tally, 0.5)  # the few that do finish are not a fair sample
        tried = Tried(
            mean=None if stalls else found.mean,
            interval=None if stalls or run.replayed else found.interval,
            value=self._plain(value),
            shown=self._shown(value),
            stalls=stalls,
            games=run.games,
            distinct_games=run.distinct_games,
            replayed=run.replayed,
            repeats=run.repeats,
            unfinished=run.unfinished,
            seed=run.seed,
        )
        rows.append(tried)
        self._latest[value] = tried, run
        if tried.mean is None:
            return None
        return Reading(*(each - self._aim.target for each in (tried.mean, *tried.bounds)))

    def _stalls(self, tally: Tally, share: float) -> bool:
        return self._aim.name != "unfinished" and tally.games - tally.finished > share * tally.games

    def result(self, stopped_by: BaseException | None) -> Tuning:
        aim, value, routine = self._aim, self._value, self._routine
        unsettled = self._search.unsettled() if value is None else None
        best = self._nearest()
        nearest, run = (None, None) if best is None else self._latest[best]
        line = option = written = None
        if best is not None:
            option = command("--set", f"{self._goal.name}={self._typed(best)}")
        if value is not None:
            written = DOLLARS.figure(value, routine.kind)
            line = f"{routine.name} = {written}"
        tuning = Tuning(
            rules=self._spec.label,
            title=self._title,
            set=self._set,
            currency=self._currency,
            seed=self._study.seed,
            name=routine.name,
            kind=routine.kind.family,
            low=self._plain(self._goal.low),
            high=self._plain(self._goal.high),
            aim=Target(aim.name, aim.kind, aim.target, aim.within),
            met=value is not None,
            unsettled=unsettled is not None,
            value=None if value is None else self._plain(value),
            line=line,
            paste=line and f"{routine.sort}s:\n    {line}",
            option=line and option,
            nearest_option=option,
            nearest=nearest,
            tried=sorted(self._tried, key=lambda row: row.value),
            checks=self._checks,
            crossings=[[*map(self._plain, gap)] for gap in self._search.crossings()],
            interrupted=bool(stopped_by),
            run=run,
            strength=run.strength if run else None,
            trial=self._study.trials[0],
            written=written,
            own_line=self._own_line,
            stopped_by=stopped_by,
        )
        tuning.summary, tuning.notes = findings.summary(tuning), findings.notes(tuning)
        if tuning.strength:
            tuning.summary = tuning.strength.qualified(tuning.summary)
        return tuning
