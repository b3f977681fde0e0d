"""`simulate` and `compare`, and the planning and playing that other experiments share."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import SystemRandom

from moviesdsl.common.diagnostics import Mistake, plural
from moviesdsl.common.files import saving
from moviesdsl.common.options import BadOption
from moviesdsl.common.shell import command
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments import rows
from moviesdsl.experiments.batch import Batch, BatchPlayer
from moviesdsl.experiments.cluster import on_cluster
from moviesdsl.experiments.figures import runs_of
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.results import Comparison, Run
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.study import RuleFailed, Study, Trial
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.workers import core_count, on_cores
from moviesdsl.players.seats import (
    BEST,
    EXEC,
    Seat,
    WrongSeats,
    read_seats,
    usual_count,
    write_seats,
)

_TOO_BIG = "these rules or seats are too many for the native engine"


def simulate(spec: RulesSpec, options: StudyOptions, observer: Observer) -> Run:
    """Plays many games of one ruleset."""
    return play_study([spec], options, observer)[0]


def compare(specs: Sequence[RulesSpec], options: StudyOptions, observer: Observer) -> Comparison:
    """Plays each ruleset on the same seeds."""
    if len(specs) < 2:
        message = "Name two or more rulesets, as in `movies compare official jackpot`."
        raise BadOption(message, "RULES")
    return Comparison(play_study(specs, options, observer))


def play_study(specs: Sequence[RulesSpec], options: StudyOptions, observer: Observer) -> list[Run]:
    """Gives a run for each, of the games so far if it is stopped. Raises Mistake or BadOption."""
    study = plan_study(specs, options, observer)
    try:
        if options.adapt:
            study.rules()  # a slip in --track should not wait for the learning
            study = replace(study, trials=adapted_trials(study.trials, options, observer))
    except KeyboardInterrupt as interrupt:
        observer.tell("Stopped while the bots were learning, so no games were played.")
        return runs_of(BatchPlayer(study), Totals(study, interrupt))
    batch_player, totals = BatchPlayer(study), Totals(study)
    note_slow_engine(batch_player, observer)
    with (
        csv_file(study, options) as write,
        observer.progress(f"Playing {study.games:,} games", study.games) as show_progress,
    ):

        def note(batch: Batch) -> None:
            write(batch.csv)
            show_progress(totals.games)

        totals.gather(batches(batch_player, options, observer), note)
    stop_at_failure(study, totals)
    if isinstance(totals.stopped_by, Mistake):
        if not totals.games:
            raise totals.stopped_by
        observer.warn(str(totals.stopped_by))
    if totals.stopped_by:
        observer.tell(f"Stopped after {totals.games:,} of {plural(study.games, 'game')}.")
    return runs_of(batch_player, totals)


def plan_study(
    specs: Sequence[RulesSpec], options: StudyOptions, observer: Observer, unsaid: str = ""
) -> Study:
    """Loads and seats the rules, and tells what was set, but for the setting called `unsaid`."""
    loaded = load_all(specs, observer, unsaid)
    players = (options.players or "").strip()
    if not players:  # the same number for all: the usual one, if they can all seat it
        players = str(usual_count(*(rules.ruleset for rules in loaded)))
    trials = tuple(
        Trial.of(spec, rules, _bots(players, rules))
        for spec, rules in zip(specs, loaded, strict=True)
    )
    _prepare_best(trials, loaded, options, observer)
    varied = specs[0].varied_names
    return Study(
        trials,
        options.games,
        seed_or_any(options.seed),
        options.max_turns,
        tuple(dict.fromkeys(text.strip() for text in options.track or [])),
        "csv" if options.csv else None,
        options.engine,
        varied if len(varied) > 1 else (),
    )


def _prepare_best(
    trials: Sequence[Trial], loaded: Sequence[Rules], options: StudyOptions, observer: Observer
) -> None:
    notes = []
    for trial, rules in zip(trials, loaded, strict=True):
        if BEST not in rules.ruleset.strategies and any(it.kind == BEST for it in trial.seats):
            from moviesdsl.experiments.preparing import prepare_best  # slow to import

            notes.append(prepare_best(trial, rules, options, observer))
    for note in filter(None, dict.fromkeys(notes)):
        observer.tell(note)


def load_all(specs: Sequence[RulesSpec], observer: Observer, unsaid: str = "") -> list[Rules]:
    """Loads the rules, and tells their warnings and what was set."""
    loaded = [_loaded(spec, specs) for spec in specs]
    for remark in dict.fromkeys(str(each) for rules in loaded for each in rules.diagnostics):
        observer.warn(f"{remark}\n")
    # A shell turns $750,000 into 50,000, so what was set is always shown.
    for name in (name for name in loaded[0].settings_shown() if name != unsaid):
        values = dict.fromkeys(rules.settings_shown().get(name, "") for rules in loaded)
        observer.tell(f"Set {name} = {', then '.join(values)}")
    return loaded


def _loaded(spec: RulesSpec, among: Sequence[RulesSpec]) -> Rules:
    """Says which of several rulesets a `--set` does not fit."""
    try:
        return spec.load()
    except Mistake as slip:
        first, *others = slip.diagnostics
        is_set = first.span and first.span.source.name == "--set"
        if not is_set or len({each.rules for each in among}) == 1:
            raise
        cure = (
            f"{first.cure}\n--set applies to every ruleset, and does not fit {spec.rules}. "
            "To try values of a variant's own setting, use `movies sweep`."
        )
        raise Mistake(replace(first, cure=cure), *others) from None


def seed_or_any(seed: int | None) -> int:
    return SystemRandom().randrange(1_000_000) if seed is None else seed


def _bots(players: str, rules: Rules) -> list[Seat]:
    seats = read_seats(players, rules.ruleset)
    for seat in seats:
        if seat.kind == "human" or seat.kind.startswith(EXEC):
            what = "a human" if seat.kind == "human" else "an outside program (`exec:`)"
            bot, random = (command(write_seats([Seat(seat.name, k)])) for k in ("bot", "random"))
            raise WrongSeats(
                f"{seat.name} is {what}, and only built-in players can play so many games. "
                f"Write {bot} or {random}."
            )
    return seats


def adapted_trials(
    trials: Sequence[Trial], options: StudyOptions, observer: Observer
) -> tuple[Trial, ...]:
    """Puts what is learned of each one's rules in place of `bot`. Raises KeyboardInterrupt."""
    from moviesdsl.experiments.adapt import adapted  # the learner is slow to import

    done = []
    for place, trial in enumerate(trials, 1):
        among = f" ({place} of {len(trials)})" if len(trials) > 1 else ""
        done.append(adapted(trial, options, observer, f"Learning {trial.label}{among}"))
    if not any(trial.adaptation for trial in done):
        observer.tell("note: --adapt changes nothing here, since no seat is a `bot`.")
    return tuple(done)


def note_slow_engine(batch_player: BatchPlayer, observer: Observer) -> None:
    engines = {runner.engine for runner in batch_player.runners}
    if batch_player.study.engine == "native" and "python" in engines:
        why = f"wasmtime cannot be loaded ({reason})" if (reason := why_not_native()) else _TOO_BIG
        observer.tell(f"note: Playing in Python, which is far slower, because {why}.")


def stop_at_failure(study: Study, totals: Totals) -> None:
    if failure := totals.failure:
        to_watch = study.trials[failure.trial].play_command(failure.seed, study.max_turns)
        raise RuleFailed.of(failure.message, failure.game, failure.seed, to_watch)


def batches(
    batch_player: BatchPlayer, options: StudyOptions, observer: Observer
) -> Generator[Batch, None, None]:
    if options.scheduler:
        return on_cluster(batch_player.study, options.scheduler, observer.tell)
    return on_cores(batch_player, options.jobs or core_count())


@contextmanager
def csv_file(study: Study, options: StudyOptions) -> Iterator[Callable[[str], object]]:
    """Gives a function that writes rows to the `--csv` file, if there is one."""
    if options.csv is None:
        yield lambda _: None
        return
    encoding = "utf-8-sig" if options.excel else "utf-8"
    with saving(options.csv), options.csv.open("w", encoding=encoding, newline="") as file:
        file.write(rows.as_csv([rows.heading(study)]))
        yield file.write


def games_of(study: Study, jobs: int) -> Iterator[dict[str, rows.Cell]]:
    """Plays a study again, for the rows of `--csv` as values."""
    names = rows.heading(study)
    for batch in on_cores(BatchPlayer(replace(study, rows="values")), jobs):
        yield from (dict(zip(names, row, strict=True)) for row in batch.rows)
