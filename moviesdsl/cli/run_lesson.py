"""What `learn` does: check the request, learn, measure, save and report."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import SystemRandom

import typer

from moviesdsl.cli import options
from moviesdsl.cli.output import complain, show, show_json, tell
from moviesdsl.cli.progress import Progress
from moviesdsl.cli.run_study import Entrant, report_failed_game
from moviesdsl.common.diagnostics import Mistake, plural
from moviesdsl.common.interrupts import uninterrupted
from moviesdsl.common.shell import command
from moviesdsl.experiments.learned_file import LearnedFile
from moviesdsl.experiments.lesson_report import lesson_figures, lesson_report
from moviesdsl.experiments.matches import FailedGame
from moviesdsl.experiments.tutor import Measures, Tutor, strategy_for
from moviesdsl.experiments.workers import core_count
from moviesdsl.play.logs.saving import data_folder
from moviesdsl.players.learning.lesson import STRATEGY
from moviesdsl.players.seats import Seat, WrongSeats, bots_for, names_that_matter, write_seats


def run_lesson(
    entrant: Entrant,
    out: Path,
    players: int | None,
    budget: int | None,
    seed: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    rules, names = options.announced(entrant.load()), [entrant.rules, *entrant.stacked]
    try:
        seats = bots_for(players, rules.ruleset)
    except WrongSeats as wrong:
        raise typer.BadParameter(str(wrong), param_hint="--players") from None
    LearnedFile(out, names, rules).check_place()
    seed = SystemRandom().randrange(1_000_000) if seed is None else seed
    tutor = Tutor(rules, seats, seed, budget, jobs or core_count())
    measures, status = None, 0
    try:
        measures = _learn_and_measure(tutor)
    except KeyboardInterrupt:
        tutor.lesson.is_interrupted = True
    except FailedGame as failed:
        report_failed_game(entrant, failed)
        if not tutor.lesson.lines:
            raise typer.Exit(1) from None
        status = 1  # it fails too seldom to have shown before, and the lines are still worth having
    with suppress(KeyboardInterrupt), uninterrupted():
        if tutor.lesson.is_interrupted:
            tell(f"Stopped after {plural(tutor.lesson.games, 'game')}.")
            status = 130
        if tutor.lesson.is_interrupted and not tutor.lesson.lines and os.path.exists(out):
            tell(f"Nothing had been learned yet, so {out} is left as it was.")
            saved = None
        elif (saved := _save(tutor, out, names)) != out:
            status = 1
        _report(tutor, measures, saved, as_json)
    raise typer.Exit(status)


def _learn_and_measure(tutor: Tutor) -> Measures | None:
    with Progress("Learning") as progress:
        tutor.learn(progress.show)
    with Progress("Measuring") as progress:
        tutor.try_lines()
        return None if tutor.lesson.is_interrupted else tutor.measure(progress.show)


def _save(tutor: Tutor, out: Path, names: list[str]) -> Path | None:
    """Where it went: to `out`, or else to the data folder, or else only to standard error."""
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
        complain(slip)
    with suppress(OSError, RuntimeError, Mistake):
        data_folder().mkdir(parents=True, exist_ok=True)
        paths = (data_folder() / f"learned-{n}.rules" for n in count(1))
        refuge = next(path for path in paths if not os.path.lexists(path))
        LearnedFile(refuge, names, tutor.rules).write(about, strategy)
        tell(f"  What was learned is kept in {refuge} instead.")
        return refuge
    tell(f"  Here is what was learned, to paste into a file:\n\n{file.text(about, strategy)}")
    return None


def _report(tutor: Tutor, measures: Measures | None, saved: Path | None, as_json: bool) -> None:
    found = lesson_figures(tutor, measures)
    first, *rest = names_that_matter(tutor.seats, tutor.rules.ruleset)
    players = write_seats([Seat(first, "human"), *(Seat(name, STRATEGY) for name in rest)])
    to_play = saved and command("movies", "play", saved, "--players", players)
    if as_json:
        show_json(found | {"file": saved and str(saved), "command": to_play})
        return
    show(lesson_report(found))
    if saved and tutor.lesson.lines:
        show(f"\nWrote {saved}. To play against it:\n  {to_play}")
    elif saved:
        show(f"\nWrote {saved}, in which `{STRATEGY}` has no new lines.")
