"""`simulate` and `compare`, and the planning and playing that other experiments share."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from random import SystemRandom
from time import monotonic

from moviesdsl.common.diagnostics import Mistake, plural
from moviesdsl.common.files import saving
from moviesdsl.common.options import BadOption
from moviesdsl.common.shell import command
from moviesdsl.engine.loader import Rules
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments import rows
from moviesdsl.experiments.background import seats_best
from moviesdsl.experiments.batch import Batch, BatchPlayer
from moviesdsl.experiments.cluster import on_cluster
from moviesdsl.experiments.figures import runs_of
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import GAMES, StudyOptions
from moviesdsl.experiments.results import Comparison, Run
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.study import RuleFailed, Study, Trial
from moviesdsl.experiments.totals import Totals
from moviesdsl.experiments.workers import core_count, on_cores
from moviesdsl.players.seats import (
    EXEC,
    Seat,
    WrongSeats,
    read_seats,
    usual_count,
    write_seats,
)

_MOST_GAMES_OF_BEST, _SECONDS_OF_BEST = 10_000, 35  # and judging its strength fills the minute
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
    batch_player = BatchPlayer(study)
    note_slow_engine(batch_player, observer)
    doing = "Playing" if study.seconds else f"Playing {study.games:,} games"
    runs = played(batch_player, doing, options, observer)
    if runs[0].stopped_by:
        so_many = f" of {plural(study.games, 'game')}" if not study.seconds else " games"
        observer.tell(f"Stopped after {runs[0].games:,}{so_many}.")
    elif options.best:
        add_strength(runs, options, observer)
    return runs


def played(
    batch_player: BatchPlayer, doing: str, options: StudyOptions, observer: Observer
) -> list[Run]:
    """Plays a study's games, or as many as its time allows. Raises Mistake."""
    study, totals = batch_player.study, Totals(batch_player.study)
    with (
        csv_file(study, options) as write,
        observer.progress(doing, None if study.seconds else study.games) as show_progress,
    ):

        def in_time(seconds: float) -> Generator[Batch, None, None]:
            with closing(batches(batch_player, options, observer)) as coming:
                yield next(coming)  # which waits for the compiling
                began = monotonic()
                for batch in coming:
                    yield batch
                    if (share := (monotonic() - began) / seconds) >= 1:
                        return
                    show_progress(max(share, totals.games / study.games))

        def note(batch: Batch) -> None:
            write(batch.csv)
            if not study.seconds:
                show_progress(totals.games)

        totals.gather(
            in_time(study.seconds) if study.seconds else batches(batch_player, options, observer),
            note,
        )
    stop_at_failure(study, totals)
    if isinstance(totals.stopped_by, Mistake):
        if not totals.games:
            raise totals.stopped_by
        observer.warn(str(totals.stopped_by))
    if study.seconds:
        batch_player.study = replace(study, games=totals.games, seconds=None)
    return runs_of(batch_player, totals)


def add_strength(runs: Sequence[Run], options: StudyOptions, observer: Observer) -> None:
    """Judges how well `best` played them, and withdraws any verdict that is not settled."""
    from moviesdsl.experiments.strength import judge  # slow to import

    def play(study: Study, doing: str) -> list[Run]:
        return played(BatchPlayer(study), doing, replace(options, csv=None, excel=False), observer)

    judge(runs, play, options, observer)


def plan_study(
    specs: Sequence[RulesSpec], options: StudyOptions, observer: Observer, unsaid: str = ""
) -> Study:
    """Loads and seats the rules, and tells what was set, but for the setting called `unsaid`."""
    loaded = load_all(specs, observer, unsaid)
    players = (options.players or "").strip()
    if not players:  # the same number for all: the usual one, if they can all seat it
        players = str(usual_count(*(rules.ruleset for rules in loaded)))
    trials = tuple(
        Trial.of(spec, rules, _bots(players, rules, options.best))
        for spec, rules in zip(specs, loaded, strict=True)
    )
    trials = with_best(trials, loaded, options, observer)
    is_timed = not options.games and any(trial.play for trial in trials)
    varied = specs[0].varied_names
    return Study(
        trials,
        options.games or (_MOST_GAMES_OF_BEST if is_timed else GAMES),
        seed_or_any(options.seed),
        options.max_turns,
        tuple(dict.fromkeys(text.strip() for text in options.track or [])),
        "csv" if options.csv else None,
        options.engine,
        varied if len(varied) > 1 else (),
        seconds=_SECONDS_OF_BEST if is_timed else None,
    )


def with_best(
    trials: tuple[Trial, ...],
    loaded: Sequence[Rules],
    options: StudyOptions,
    observer: Observer,
    is_one_of_many: bool = False,
) -> tuple[Trial, ...]:
    """Gets `best` ready, wherever it is to sit."""
    if not (options.best or any(map(seats_best, loaded, (it.seats for it in trials)))):
        return trials
    from moviesdsl.experiments.preparing import LEAST_SHARE, prepared  # slow to import

    return prepared(trials, loaded, options, observer, LEAST_SHARE if is_one_of_many else None)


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


def _bots(players: str, rules: Rules, are_replaced: bool) -> list[Seat]:
    seats = read_seats(players, rules.ruleset)
    for seat in [] if are_replaced else seats:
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
