"""`audit`: plays the table as it is, and then judges its choices."""

from __future__ import annotations

from moviesdsl.engine.loader import Rules
from moviesdsl.experiments.audit.auditor import Auditor
from moviesdsl.experiments.audit.results import Audit, Loophole, Stalls
from moviesdsl.experiments.audit.sentences import add_sentences
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.preparing import teacher_for
from moviesdsl.experiments.probe import probe
from moviesdsl.experiments.repeats import drop_intervals
from moviesdsl.experiments.results import Run
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.sides import named_teams, seated_against
from moviesdsl.experiments.simulation import simulate
from moviesdsl.experiments.workers import core_count
from moviesdsl.players.learning.native import require_native
from moviesdsl.players.network.skill import Course
from moviesdsl.players.search import strongest
from moviesdsl.players.seats import Seat, searches
from moviesdsl.players.teaching import Teacher

FEWEST_GAMES_FOR_BEST = 10_000  # with fewer, training would take far longer than the rest


def audit(spec: RulesSpec, options: StudyOptions, observer: Observer) -> Audit:
    """Gives what was finished, if it is stopped. `options.games` may be left to the auditor."""
    require_native()  # before the first games, which Python would take long over
    run = simulate(spec, options, observer)
    trial, seats = (
        run.trial,
        _alike(run.trial.seats, run.trial.rules([]).ruleset.strategies, options, observer),
    )
    auditor = Auditor(trial.rules([]), seats, run.seed, options.games, options.jobs or core_count())
    stopped_by, is_replayed, guessed = run.stopped_by, False, list[str]()
    try:
        if not isinstance(stopped_by, KeyboardInterrupt):
            teacher = _teacher(auditor.rules, seats, options, observer)
            with observer.progress("Auditing") as show_progress:
                repeats, guessed = probe(auditor.rules, seats)
                is_replayed = repeats.are_replays
                auditor.run(run.max_turns, show_progress, teacher)
    except KeyboardInterrupt as interrupt:
        stopped_by = interrupt
    found = Audit(
        **vars(auditor.found),
        rules=run.rules,
        title=run.title,
        set=run.set,
        seed=run.seed,
        players=[seat.kind for seat in seats],
        teams=named_teams(trial.sides.teams, trial.names),
        house=run.house,
        stalls=Stalls(
            run.games, run.unfinished, run.max_turns, run.unfinished_seed, auditor.habits
        ),
        replayed=is_replayed,
        no_strategy=guessed,
        interrupted=isinstance(stopped_by, KeyboardInterrupt),
        strength=run.strength,
        run=run,
        stopped_by=stopped_by,
    )
    for each in found.loopholes + found.bot_weaknesses:
        each.command = _to_watch(run, seats, each)
    if is_replayed:  # games among `random` players still differ, so those keep their intervals
        rungs = [it for it in found.skill.ladder if it.against != "random"] if found.skill else []
        drop_intervals([found.choices, found.strategies, rungs])
    add_sentences(found)
    return found


def _teacher(
    rules: Rules, seats: list[Seat], options: StudyOptions, observer: Observer
) -> Teacher | None:
    """Without `--best`, a short training will do."""
    if (
        not (options.best or (options.learn_games and not options.adapt))
        and options.games
        and options.games < FEWEST_GAMES_FOR_BEST
    ):
        return None
    games = options.learn_games or (None if options.best else options.games)
    course = Course(games, is_second=not options.best)
    return teacher_for(rules, seats, course, options.jobs, observer)


def _alike(
    seats: tuple[Seat, ...], strategies: list[str], options: StudyOptions, observer: Observer
) -> list[Seat]:
    """Gives all one kind that follows a strategy: a fair share means nothing among unequals."""
    kind = next(
        (
            seat.kind
            for seat in seats
            if seat.kind != "random" and not searches(seat.kind, strategies)
        ),
        strongest(strategies) if options.best else "bot",
    )
    if not options.best and any(seat.kind != kind for seat in seats):
        observer.tell(
            f"note: Choices are judged among equals who follow a strategy: here, `{kind}`."
        )
    return [Seat(seat.name, kind) for seat in seats]


def _to_watch(run: Run, seats: list[Seat], found: Loophole) -> str | None:
    files = [run.adapted.file, found.file] if run.adapted else [found.file]
    if None in files:
        return None
    kinds = seated_against(found.strategy, seats[0].kind, run.trial.sides)
    seated = [Seat(seat.name, kind) for seat, kind in zip(seats, kinds, strict=True)]
    return run.trial.spec.play_command(seated, found.seed, run.max_turns, [*map(str, files)])
