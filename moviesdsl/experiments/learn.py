"""`learn`: learns to play, measures what was learned, and saves it."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from moviesdsl.common.diagnostics import Mistake, plural
from moviesdsl.common.interrupts import uninterrupted
from moviesdsl.common.shell import command
from moviesdsl.experiments.learned_file import LearnedFile
from moviesdsl.experiments.lesson_results import Learned, learned
from moviesdsl.experiments.matches import FailedGame
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.rules_spec import RulesSpec
from moviesdsl.experiments.tutor import Measures, Tutor, strategy_for
from moviesdsl.play.logs.saving import data_folder
from moviesdsl.players.learning.lesson import STRATEGY
from moviesdsl.players.seats import Seat, names_that_matter, write_seats

if TYPE_CHECKING:
    from moviesdsl.players.teaching import Teacher

FEWEST_GAMES_FOR_BEST = 500_000  # with fewer, training would take far longer than the rest
_GAMES_FOR_ONE_OF_BEST = 50


def learn(spec: RulesSpec, tutor: Tutor, out: Path, observer: Observer) -> Learned:
    """Writes `out` even if it is stopped, so long as there is a line to keep."""
    names, measures, has_failed = [spec.rules, *spec.stacked], None, False
    LearnedFile(out, names, tutor.rules).check_place()
    try:
        measures = _learn_and_measure(tutor, observer)
    except KeyboardInterrupt:
        tutor.lesson.is_interrupted = True
    except FailedGame as failed:
        if not tutor.lesson.lines:
            raise failed.explained(spec) from None
        # It fails too seldom to have shown before, and the lines are still worth having.
        observer.warn(str(failed.explained(spec)))
        has_failed = True
    with suppress(KeyboardInterrupt), uninterrupted():
        found, saved = learned(tutor, measures), None
        if found.interrupted:
            observer.tell(f"Stopped after {plural(found.games, 'game')}.")
        if found.interrupted and not found.lines and os.path.exists(out):
            observer.tell(f"Nothing had been learned yet, so {out} is left as it was.")
        elif (saved := _save(tutor, out, names, observer)) != out:
            has_failed = True
        first, *rest = names_that_matter(tutor.seats, tutor.rules.ruleset)
        players = write_seats([Seat(first, "human"), *(Seat(name, STRATEGY) for name in rest)])
        found.file, found.has_failed = str(saved) if saved else None, has_failed
        found.command = command("movies", "play", saved, "--players", players) if saved else None
    return found


def _learn_and_measure(tutor: Tutor, observer: Observer) -> Measures | None:
    tutor.try_rules()
    tutor.teacher = _teacher(tutor, observer)
    with observer.progress("Learning") as show_progress:
        tutor.learn(show_progress)
    with observer.progress("Measuring") as show_progress:
        tutor.try_lines()
        measures = None if tutor.lesson.is_interrupted else tutor.measure(show_progress)
        return measures and measures._replace(against_best=tutor.against_teacher())


def _teacher(tutor: Tutor, observer: Observer) -> Teacher | None:
    from moviesdsl.experiments.preparing import teacher_for  # these are slow to import
    from moviesdsl.players.learning.first_look import plain_obstacle
    from moviesdsl.players.network.skill import Course

    is_too_short = tutor.budget and tutor.budget < FEWEST_GAMES_FOR_BEST
    if is_too_short or plain_obstacle(tutor.rules, len(tutor.seats)):
        return None
    course = Course(tutor.budget and tutor.budget // _GAMES_FOR_ONE_OF_BEST)
    return teacher_for(tutor.rules, tutor.seats, course, tutor.jobs, observer)


def _save(tutor: Tutor, out: Path, names: list[str], observer: Observer) -> Path | None:
    """Saves to `out`, or else to the data folder, or else only tells of it. Gives the path."""
    lesson, file = tutor.lesson, LearnedFile(out, names, tutor.rules)
    about = lesson.obstacle or (
        f"Learned for {plural(len(tutor.seats), 'player')} "
        f"in {plural(lesson.games, 'game')}, with seed {tutor.seed}."
    )
    strategy = strategy_for(tutor.rules, lesson.lines)
    try:
        file.write(about, strategy)
        return out
    except Mistake as slip:
        observer.warn(str(slip))
    with suppress(OSError, RuntimeError, Mistake):
        data_folder().mkdir(parents=True, exist_ok=True)
        paths = (data_folder() / f"learned-{n}.rules" for n in count(1))
        refuge = next(path for path in paths if not os.path.lexists(path))
        LearnedFile(refuge, names, tutor.rules).write(about, strategy)
        observer.tell(f"  What was learned is kept in {refuge} instead.")
        return refuge
    text = file.text(about, strategy)
    observer.tell(f"  Here is what was learned, to paste into a file:\n\n{text}")
    return None
