"""Gets the seat `best` ready for a run: it solves a small game, and trains for any other."""

from __future__ import annotations

from functools import partial

from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.study import Trial
from moviesdsl.experiments.workers import core_count
from moviesdsl.players.network.known import train
from moviesdsl.players.network.skill import Skill
from moviesdsl.players.solving.known import perfect_play

_FINDINGS = "note: Training found nothing for `best` to learn, since {}."


def prepare_best(trial: Trial, rules: Rules, options: StudyOptions, observer: Observer) -> str:
    """Gives a note, if it is not going to play as might be expected."""
    program, names = rules.program(), [seat.name for seat in trial.seats]
    if not program.questions:
        return "note: These rules ask for no choices, so `best` plays as anyone would."
    if options.scheduler:
        return "note: On a cluster, `best` plays as `search` unless that machine has trained it."
    if perfect_play(program, names, may_solve=True):
        return ""
    progress = partial(observer.progress, f"Training `best` for {trial.label}")
    try:
        return _lack_in(
            train(program, names, options.learn_games, options.jobs or core_count(), progress)
        )
    except DoesNotFit:
        reason = why_not_native()
        why = (
            f"wasmtime cannot be loaded ({reason})"
            if reason
            else "these rules or seats are too many"
        )
        return f"note: `best` plays as `search`, and cannot be trained, because {why}."
    except KeyboardInterrupt:
        observer.tell("Stopped while `best` was training. It will carry on from there next time.")
        raise


def _lack_in(skill: Skill) -> str:
    tally = skill.tally
    if tally.decided and tally.sights:
        return ""
    if not tally.played_out:
        return _FINDINGS.format("a rule failed in every game, or none was short enough")
    if not tally.ended:
        return _FINDINGS.format("no game ended")
    return _FINDINGS.format(
        "every game ended the same way" if tally.sights else "it had no choices"
    )
