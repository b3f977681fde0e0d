"""Has the bots of a trial learn its rules, before it is played."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from moviesdsl.engine.loader import RuleFile
from moviesdsl.experiments.learned_file import HEADING
from moviesdsl.experiments.lesson_cache import keep_variant, lesson_key, recall, remember
from moviesdsl.experiments.study import Adaptation, Trial
from moviesdsl.experiments.tutor import ShowProgress, Tutor, strategy_for
from moviesdsl.players.learning.lesson import STRATEGY, Lesson
from moviesdsl.players.seats import Seat

_SEED = 0  # not the study's, so that a lesson serves every run of its rules


def adapted(
    trial: Trial,
    budget: int | None,
    jobs: int,
    watching: Callable[[], AbstractContextManager[ShowProgress]],
) -> Trial:
    """With what was learned in place of each `bot`. `watching` is entered only if it must learn.

    Raises FailedGame if a rule fails between bots, and KeyboardInterrupt at Ctrl-C.
    """
    if all(seat.kind != "bot" for seat in trial.seats):
        return trial
    rules = trial.rules([])
    key = lesson_key(rules, trial.seats, budget)
    if (lesson := recall(key)) is None:
        bots = [Seat(seat.name, "bot") for seat in trial.seats]
        with watching() as show_progress:
            lesson = _learned(Tutor(rules, bots, _SEED, budget, jobs), show_progress)
        remember(key, lesson)
    # It extends nothing, so `--with` puts it on top of whatever comes before it.
    text = f"{HEADING}\n\n{strategy_for(rules, lesson.lines)}"
    path = keep_variant(text)
    file = RuleFile(path or "(learned)", text, tuple(range(len(trial.files))))
    return replace(
        trial,
        files=(*trial.files, file),
        seats=tuple(Seat(s.name, STRATEGY) if s.kind == "bot" else s for s in trial.seats),
        adaptation=Adaptation(lesson, path),
    )


def _learned(tutor: Tutor, show_progress: ShowProgress) -> Lesson:
    tutor.learn(show_progress)
    if tutor.lesson.is_interrupted:  # it would not have had the same budget as the others
        raise KeyboardInterrupt
    tutor.try_lines()
    if not tutor.dropped:
        return tutor.lesson
    # The habits were those of all the lines together.
    return replace(tutor.lesson, habits=[each.sentence for each in tutor.dropped])
