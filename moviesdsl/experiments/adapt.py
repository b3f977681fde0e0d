"""Has the bots of a trial learn its rules, before it is played."""

from __future__ import annotations

from dataclasses import replace

from moviesdsl.engine.loader import on_top
from moviesdsl.experiments.learned_file import HEADING
from moviesdsl.experiments.lesson_cache import keep_variant, lesson_key, recall, remember
from moviesdsl.experiments.matches import FailedGame
from moviesdsl.experiments.observer import Observer, ShowProgress
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.study import Adaptation, Trial
from moviesdsl.experiments.tutor import Tutor, strategy_for
from moviesdsl.experiments.workers import core_count
from moviesdsl.players.learning.lesson import STRATEGY, Lesson
from moviesdsl.players.seats import Seat

_SEED = 0  # not the study's, so that a lesson serves every run of its rules


def adapted(trial: Trial, options: StudyOptions, observer: Observer, doing: str) -> Trial:
    """Puts what is learned in place of each `bot`. The observer hears `doing` if it must learn.

    Raises RuleFailed if a rule fails between bots, and KeyboardInterrupt at Ctrl-C.
    """
    if all(seat.kind != "bot" for seat in trial.seats):
        return trial
    rules = trial.rules([])
    key = lesson_key(rules, trial.seats, options.learn_games)
    if (lesson := recall(key)) is None:
        bots = [Seat(seat.name, "bot") for seat in trial.seats]
        tutor = Tutor(rules, bots, _SEED, options.learn_games, options.jobs or core_count())
        try:
            with observer.progress(doing) as show_progress:
                lesson = _learned(tutor, show_progress)
        except FailedGame as failed:
            raise failed.explained(trial.spec) from None
        remember(key, lesson)
    # It extends nothing, so `--with` puts it on top of whatever comes before it.
    text = f"{HEADING}\n\n{strategy_for(rules, lesson.lines)}"
    path = keep_variant(text)
    return replace(
        trial,
        files=on_top(trial.files, path or "(learned)", text),
        seats=tuple(Seat(s.name, STRATEGY) if s.kind == "bot" else s for s in trial.seats),
        adaptation=Adaptation(lesson, path),
    )


def _learned(tutor: Tutor, show_progress: ShowProgress) -> Lesson:
    tutor.try_rules()
    tutor.learn(show_progress)
    if tutor.lesson.is_interrupted:  # it would not have had the same budget as the others
        raise KeyboardInterrupt
    tutor.try_lines()
    if not tutor.dropped:
        return tutor.lesson
    # The habits were those of all the lines together.
    return replace(tutor.lesson, habits=[each.sentence for each in tutor.dropped])
