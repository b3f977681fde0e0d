"""Gets the seat `best` ready for a run: it solves a small game, and trains for any other."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from moviesdsl.engine.loader import Rules
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.programs import why_not_native
from moviesdsl.experiments.background import seats_best
from moviesdsl.experiments.observer import Observer
from moviesdsl.experiments.options import StudyOptions
from moviesdsl.experiments.study import Play, Trial
from moviesdsl.experiments.workers import core_count
from moviesdsl.players.network.known import train, trained_player
from moviesdsl.players.network.skill import Course, Skill, Style
from moviesdsl.players.seats import BEST, Seat
from moviesdsl.players.solving.known import perfect_play
from moviesdsl.players.teaching import Teacher

_FINDINGS = "note: Training found nothing for `best` to learn, since {}."
LEAST_SHARE = 0.1  # of the usual training, for one of many variants
_SOME_OVER, _A_ROUND = 1.5, 100  # by which training may overrun its games
_IN_A_HURRY = 1_000  # positions for an answer, where it only searches


class _Ready(NamedTuple):
    play: Play
    note: str = ""  # if it is not going to play as might be expected
    positions: int = 0
    strategy: str = ""  # all that it would do is to follow this


def share_of_training(place: int, trials: int) -> float:
    """The variants of one run have between them the time that one would."""
    return max(LEAST_SHARE, 1 / (trials - 1)) if place else 1.0


def prepared(
    trials: Sequence[Trial],
    loaded: Sequence[Rules],
    options: StudyOptions,
    observer: Observer,
    share: float | None = None,
) -> tuple[Trial, ...]:
    """Says how each one's `best` plays. For `--best`, it also sets how long every seat thinks."""
    found = {
        place: _ready(
            trial, rules, share or share_of_training(place, len(trials)), options, observer
        )
        for place, (trial, rules) in enumerate(zip(trials, loaded, strict=True))
        if options.best or seats_best(rules, trial.seats)
    }
    for note in dict.fromkeys(it.note for it in found.values() if it.note):
        observer.tell(note)
    positions = max((it.positions for it in found.values()), default=0) or _IN_A_HURRY

    def seated(trial: Trial, ready: _Ready) -> Trial:
        kind = ready.strategy or f"{BEST}:{positions}"
        seats = tuple(Seat(it.name, kind) for it in trial.seats) if options.best else trial.seats
        return replace(trial, seats=seats, play=ready.play)

    return tuple(seated(it, found[n]) if n in found else it for n, it in enumerate(trials))


def _ready(
    trial: Trial, rules: Rules, share: float, options: StudyOptions, observer: Observer
) -> _Ready:
    program, names = rules.program(), [seat.name for seat in trial.seats]
    if not program.questions:
        note = "note: These rules ask for no choices, so `best` plays as anyone would."
        return _Ready(Play.NO_CHOICES, note, strategy="bot")
    if options.scheduler:
        note = "note: On a cluster, `best` plays as `search` unless that machine has trained it."
        return _Ready(Play.SEARCH, note)
    if perfect := perfect_play(program, names, may_solve=True):
        return _Ready(Play.PERFECT if perfect.summary.exploitability is None else Play.EQUILIBRIUM)
    try:
        course = Course(options.learn_games, share)
        skill = trained(rules, trial.seats, trial.label, course, options.jobs, observer)
    except DoesNotFit:
        why = "these rules or seats are too many"
        if reason := why_not_native():
            why = f"wasmtime cannot be loaded ({reason})"
        note = f"note: `best` plays as `search`, and cannot be trained, because {why}."
        return _Ready(Play.SEARCH, note)
    player, play = trained_player(program, names), Play(skill.style)
    if options.learn_games and skill.tally.games > _SOME_OVER * options.learn_games + _A_ROUND:
        observer.tell(
            f"note: `best` has already trained on {skill.tally.games:,} games of {trial.label}."
        )
    if not player:
        return _Ready(Play.SEARCH)
    if skill.style is Style.STRATEGY:
        if all(it.has_strategy or it.is_only_words for it in program.questions):
            return _Ready(play, _lack_in(skill), strategy=player.strategy)
        play = Play.MIXED
    return _Ready(play, _lack_in(skill), player.in_a_hurry)


def teacher_for(
    rules: Rules, seats: Sequence[Seat], course: Course, jobs: int | None, observer: Observer
) -> Teacher | None:
    """Gives none if `best` has nothing to teach. A full training will do for a second one."""
    program, names = rules.program(), [seat.name for seat in seats]
    if why_not_native() or all(it.is_only_words for it in program.questions):
        return None
    if perfect_play(program, names, may_solve=True):
        return Teacher(program, names, None)
    with suppress(DoesNotFit):
        player = trained_player(program, names) if course.is_second else None
        title = rules.ruleset.title
        skill = player.skill if player else trained(rules, seats, title, course, jobs, observer)
        return None if _lack_in(skill) else Teacher(program, names, skill)
    return None


def trained(
    rules: Rules,
    seats: Sequence[Seat],
    label: str,
    course: Course,
    jobs: int | None,
    observer: Observer,
) -> Skill:
    """Trains it, unless that has been done. Raises DoesNotFit."""
    doing = f"Training `best` {'briefly ' * course.is_second}for {label}"
    names, progress = [seat.name for seat in seats], partial(observer.progress, doing)
    try:
        return train(rules.program(), names, course, jobs or core_count(), progress)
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
