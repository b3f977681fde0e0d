"""What `simulate`, `compare` and `sweep` share: check the request, play the games, report."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, NamedTuple

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import complain, show, show_json, tell
from moviesdsl.cli.progress import Progress
from moviesdsl.cli.result_files import (
    PICTURES,
    check_page,
    check_place,
    check_plot,
    missing,
    saving,
)
from moviesdsl.common import limits
from moviesdsl.common.diagnostics import plural
from moviesdsl.common.shell import command
from moviesdsl.engine.loader import Rules, Setting, load
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments import report, rows
from moviesdsl.experiments.batch import Batch, BatchPlayer
from moviesdsl.experiments.cluster import on_cluster
from moviesdsl.experiments.figures import Figures, figures
from moviesdsl.experiments.runner import Engine
from moviesdsl.experiments.study import Study, Trial
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.workers import core_count, on_cores
from moviesdsl.players.seats import EXEC, Seat, read_seats, usual_count, write_seats

if TYPE_CHECKING:
    from moviesdsl.experiments.matches import FailedGame

_TOO_BIG = "these rules or seats are too many for the native engine"
_NOT_TABLES = (".rules", ".json", ".yaml", ".yml", *PICTURES)


class Entrant(NamedTuple):
    """One ruleset, as it was named on the command line."""

    label: str
    rules: str
    stacked: list[str]
    settings: list[str]
    varied: tuple[str, ...] = ()  # each NAME=VALUE, in a sweep

    @property
    def varied_names(self) -> tuple[str, ...]:
        return tuple(each.partition("=")[0] for each in self.varied)

    def load(self) -> Rules:
        settings = options.read_settings(self.settings)
        for name, _, value in (each.partition("=") for each in self.varied):
            settings.append(Setting.of(name, value, "--vary"))
        return load(self.rules, *self.stacked, settings=settings)


class Request(NamedTuple):
    games: int
    players: str | None
    seed: int | None
    jobs: int | None
    max_turns: int
    tracks: list[str] | None
    csv: Path | None
    for_excel: bool
    plot: Path | None
    html: Path | None
    scheduler: str | None
    engine: Engine
    adapts: bool
    learn_games: int | None
    as_json: bool


def study(entrants: list[Entrant], request: Request, is_comparison: bool = True) -> None:
    planned, totals, runs = play_study(entrants, request, is_comparison)
    if request.as_json:
        _show_as_json(runs, is_comparison)
    elif totals.games:
        show(report.comparison(runs) if len(runs) > 1 else report.simulation(runs[0]))
        if len(runs) == 2 and (example := runs[1]["change"]["example"]):
            show(f"  To watch it: {_to_watch(entrants[1], planned, 1, example['seed'])}")
        if closing := report.closing(runs):
            show(closing)
    draw_plot(runs, request)
    if request.html and totals.games:
        from moviesdsl.cli.save_page import save_study

        save_study(request.html, runs, planned.trials, entrants[0].varied_names)
    if totals.is_interrupted or totals.breakdown:
        raise typer.Exit(130 if totals.is_interrupted else 1)


def draw_plot(runs: list[Figures], request: Request) -> None:
    if request.plot and runs[0]["games"]:
        from moviesdsl.experiments.plots import draw

        with saving(request.plot):
            draw(runs, request.plot)


def play_study(
    entrants: list[Entrant], request: Request, is_comparison: bool
) -> tuple[Study, Totals, list[Figures]]:
    """It reports whatever goes wrong, and nothing else."""
    check_request(request)
    planned = plan_study(entrants, request)
    try:
        if request.adapts:
            planned.rules()  # a slip in --track should not wait for the learning
            trials = adapted_trials(entrants, planned.trials, request.learn_games, request.jobs)
            planned = replace(planned, trials=trials)
    except KeyboardInterrupt:
        tell("Stopped while the bots were learning, so no games were played.")
        if request.as_json:
            totals = Totals(planned)
            totals.is_interrupted = True
            _show_as_json(figures(BatchPlayer(planned), totals), is_comparison)
        raise
    batch_player = BatchPlayer(planned)
    note_slow_engine(batch_player, request)
    totals = _play(batch_player, request)
    stop_at_failure(entrants, planned, totals)
    if totals.breakdown:
        if not totals.games:
            raise totals.breakdown
        complain(totals.breakdown)
    if totals.is_interrupted or totals.breakdown:
        tell(f"Stopped after {totals.games:,} of {plural(request.games, 'game')}.")
    runs = figures(batch_player, totals)
    return planned, totals, runs


def note_slow_engine(batch_player: BatchPlayer, request: Request) -> None:
    if request.engine == "native" and any(r.engine == "python" for r in batch_player.runners):
        why = f"wasmtime cannot be loaded ({reason})" if (reason := why_not_native()) else _TOO_BIG
        tell(f"note: Playing in Python, which is far slower, because {why}.")


def stop_at_failure(entrants: Sequence[Entrant], planned: Study, totals: Totals) -> None:
    if failure := totals.failure:
        to_watch = _to_watch(entrants[failure.trial], planned, failure.trial, failure.seed)
        _report_failure(failure.message, failure.game, failure.seed, to_watch)
        raise typer.Exit(1)


def adapted_trials(
    entrants: Sequence[Entrant], trials: Sequence[Trial], budget: int | None, jobs: int | None
) -> tuple[Trial, ...]:
    """Each with what was learned of its rules in place of `bot`. Raises KeyboardInterrupt."""
    from moviesdsl.experiments.adapt import adapted
    from moviesdsl.experiments.matches import FailedGame

    @contextmanager
    def watching(place: int) -> Iterator[Callable[[float], None]]:
        among = f" ({place + 1} of {len(trials)})" * (len(trials) > 1)
        with Progress(f"Learning {trials[place].label}{among}") as progress:
            yield progress.show

    done = []
    for place, (entrant, trial) in enumerate(zip(entrants, trials, strict=True)):
        try:
            done.append(adapted(trial, budget, jobs or core_count(), partial(watching, place)))
        except FailedGame as failed:
            report_failed_game(entrant, failed)
            raise typer.Exit(1) from None
    if not any(trial.adaptation for trial in done):
        tell("note: --adapt changes nothing here, since no seat is a `bot`.")
    return tuple(done)


def report_failed_game(entrant: Entrant, failed: FailedGame) -> None:
    to_watch = play_command(entrant, failed.seats, limits.TURNS, failed.seed)
    _report_failure(str(failed.slip), failed.game, failed.seed, to_watch)


def _report_failure(message: str, game: int, seed: int, to_watch: str) -> None:
    complain(message)
    tell(f"\nThat was in game {game:,}, whose seed is {seed}. To watch it:")
    tell(f"  {to_watch}")


def _show_as_json(runs: list[Figures], is_comparison: bool) -> None:
    show_json(all_runs(runs) if is_comparison else runs[0])


def all_runs(runs: list[Figures]) -> Figures:
    engine = "native" if all(run["engine"] == "native" for run in runs) else "python"
    return {"runs": runs, "engine": engine}


def check_request(request: Request) -> None:
    """Whatever would spoil the end of a long run is refused before its start."""
    if request.plot:
        check_plot(request.plot)
    if request.html:
        check_page(request.html)
        if request.html == request.csv:
            raise typer.BadParameter("--csv names that file too.", param_hint="--html")
    if request.csv and request.csv.suffix.lower() in _NOT_TABLES:
        message = f"{request.csv} is the name of another kind of file. End it with .csv."
        raise typer.BadParameter(message, param_hint="--csv")
    if request.for_excel and not request.csv:
        raise typer.BadParameter("Name the file too, as in --csv games.csv.", param_hint="--excel")
    if request.learn_games and not request.adapts:
        raise typer.BadParameter("Add --adapt, which it is for.", param_hint="--learn-games")
    if request.scheduler is not None and not request.scheduler.strip():
        message = "Give the address that `dask scheduler` prints."
        raise typer.BadParameter(message, param_hint="--scheduler")
    if not all(text.strip() for text in request.tracks or []):
        raise typer.BadParameter("Say what to measure, as in `round`.", param_hint="--track")
    if request.scheduler and not find_spec("distributed"):
        raise missing("--scheduler", "Dask", "cluster")
    if request.csv:
        check_place(request.csv)


def plan_study(entrants: list[Entrant], request: Request, unsaid: str = "") -> Study:
    """It says what was set, but for the setting called `unsaid`."""
    loaded = [entrant.load() for entrant in entrants]
    for remark in dict.fromkeys(str(each) for rules in loaded for each in rules.diagnostics):
        complain(f"{remark}\n")
    # A shell turns $750,000 into 50,000, so what was set is always shown.
    for name in (name for name in loaded[0].settings_shown() if name != unsaid):
        values = dict.fromkeys(rules.settings_shown().get(name, "") for rules in loaded)
        tell(f"Set {name} = {', then '.join(values)}")
    players = (request.players or "").strip()
    if not players:  # the same number for all: the usual one, if they can all seat it
        players = str(usual_count(*(rules.ruleset for rules in loaded)))
    trials = tuple(
        Trial.of(entrant.label, rules, _bots(players, rules))
        for entrant, rules in zip(entrants, loaded, strict=True)
    )
    seed = SystemRandom().randrange(1_000_000) if request.seed is None else request.seed
    tracks = tuple(dict.fromkeys(text.strip() for text in request.tracks or []))
    varied = entrants[0].varied_names
    return Study(
        trials,
        request.games,
        seed,
        request.max_turns,
        tracks,
        bool(request.csv),
        request.engine,
        varied if len(varied) > 1 else (),
    )


def _bots(players: str, rules: Rules) -> list[Seat]:
    seats = read_seats(players, rules.ruleset)
    for seat in seats:
        if seat.kind == "human" or seat.kind.startswith(EXEC):
            what = "a human" if seat.kind == "human" else "an outside program (`exec:`)"
            bot, random = (command(write_seats([Seat(seat.name, k)])) for k in ("bot", "random"))
            raise typer.BadParameter(
                f"{seat.name} is {what}, and only built-in players can play so many games. "
                f"Write {bot} or {random}.",
                param_hint="--players",
            )
    return seats


def _play(batch_player: BatchPlayer, request: Request) -> Totals:
    totals = Totals(batch_player.study)
    with (
        csv_file(request.csv, request.for_excel, batch_player.study) as write,
        Progress(f"Playing {request.games:,} games", request.games) as progress,
    ):

        def note(batch: Batch) -> None:
            write(batch.rows)
            progress.show(totals.games)

        return totals.gather(batches(batch_player, request), note)


def batches(batch_player: BatchPlayer, request: Request) -> Generator[Batch, None, None]:
    if request.scheduler:
        return on_cluster(batch_player.study, request.scheduler, tell)
    return on_cores(batch_player, request.jobs or core_count())


@contextmanager
def csv_file(
    path: Path | None, for_excel: bool, planned: Study
) -> Iterator[Callable[[str], object]]:
    if path is None:
        yield lambda _: None
        return
    encoding = "utf-8-sig" if for_excel else "utf-8"
    with saving(path), path.open("w", encoding=encoding, newline="") as file:
        file.write(rows.heading(planned))
        yield file.write


def _to_watch(entrant: Entrant, planned: Study, place: int, seed: int) -> str:
    trial = planned.trials[place]
    if trial.adaptation:
        if not trial.adaptation.path:
            return "(there is no command for that, since what was learned could not be saved)"
        entrant = entrant._replace(stacked=[*entrant.stacked, trial.adaptation.path])
    return play_command(entrant, trial.seats, planned.max_turns, seed)


def play_command(entrant: Entrant, seats: Sequence[Seat], max_turns: int, seed: int) -> str:
    """The `movies play` that gives one game again."""
    # As a path, `./official` would lose what tells it from the shipped ruleset of that name.
    rules = Path(entrant.rules) if entrant.rules.startswith("-") else entrant.rules
    words: list[str | Path] = ["movies", "play", rules]
    words += [word for name in entrant.stacked for word in ("--with", name)]
    words += [w for each in [*entrant.settings, *entrant.varied] for w in ("--set", each)]
    words += ["--players", write_seats(seats)]
    if max_turns != limits.TURNS:
        words += ["--max-turns", str(max_turns)]
    return command(*words, "--seed", str(seed))
