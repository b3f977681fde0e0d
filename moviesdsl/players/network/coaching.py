"""Trains `best` for a game: a network, and then bouts to find how it had best play."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic

from moviesdsl.common.statistics import Sums
from moviesdsl.engine.machine.program import Program
from moviesdsl.players.network.bouts import gains
from moviesdsl.players.network.player import Player
from moviesdsl.players.network.skill import Course, Skill, Style, Tally
from moviesdsl.players.network.store import Store
from moviesdsl.players.network.training import Trainer
from moviesdsl.players.search import POSITIONS, strongest
from moviesdsl.players.solving.secrecy import Secrecy, secrecy_of

SECONDS = 140.0  # in all, unless the games are counted
FOR_A_SECOND = 0.22  # so that both trainings take under three minutes
_FOR_BOUTS, _FOR_A_VARIANT = 0.2, 0.6
_LEAST_FOR_BOUTS = 0.5  # with a smaller share of the time, a variant plays in its base's style
_SECONDS_BETWEEN_SAVES = 15  # a table's training is ended without warning
_GAMES_TO_SEE_NOTHING = 2_000
_GAMES_FOR_A_BOUT = 100  # of self-play, for each game of a bout
# Of the usual thinking. Short games can have the most, and still be played often enough.
_LEAST_EFFORT, _MOST_EFFORT, _ANSWERS_AT_FULL_EFFORT = 0.04, 0.25, 6
_EVIDENCE = 1.3  # standard errors, to give up the ruleset's strategy


def is_trained(skill: Skill | None, course: Course) -> bool:
    if not skill or skill.done < 1:
        return False
    is_enough = skill.tally.games >= course.games if course.games else skill.share >= course.share
    return is_enough or _is_hopeless(skill.tally)


def _is_hopeless(tally: Tally) -> bool:
    return tally.games >= _GAMES_TO_SEE_NOTHING and not tally.decided


def coach(
    program: Program, names: list[str], course: Course, jobs: int, watch: Callable[[float], None]
) -> Skill:
    """Carries on from what is kept, and keeps what it learns, even at Ctrl-C. Raises DoesNotFit."""
    store, games, began = Store(program, names, course.is_second), course.games, monotonic()
    own = store.recall()
    start, seats = own or store.relative(), (*names, *program.seating.house)
    thinker, is_alone = program.thinker(seats), program.seating.sides(len(names)).count == 1
    has_hidden = program.stepping().has_hidden or secrecy_of(program, names) is not Secrecy.NONE
    strategy = program.strategy_numbers[strongest(program.strategies)]
    tally = own.tally if own else Tally()
    trainer = Trainer(thinker, len(seats), is_alone, strategy, tally, course.is_second)
    first = done = own.done if own and own.done < 1 else 0.0
    seconds = SECONDS * (FOR_A_SECOND if course.is_second else 1)
    seconds *= (course.share * (1 if own else _FOR_A_VARIANT)) if start else 1
    has_style = course.is_second or bool(start and course.share < _LEAST_FOR_BOUTS)
    for_bouts, saved = 0 if has_style else _FOR_BOUTS, began

    def learned(so_far: float) -> Skill:
        weights = trainer.model.weights()
        inputs = [thinker.names[it] for it in weights.places]
        style = start.style if start and not course.is_second else Style.NETWORK
        return Skill(
            weights, inputs, tally, so_far, has_hidden, style, course.share if start else 1
        )

    def keep_so_far() -> None:
        if own and own.done == 1:
            store.keep(replace(learned(1), share=own.share))
        elif done > first:
            store.keep(learned(min(done, 0.99)))

    def progress() -> float:
        nonlocal done, saved
        by_clock = first + (monotonic() - began) / (seconds * (1 - for_bouts))
        done = 1.0 if _is_hopeless(tally) else min(1.0, tally.games / games if games else by_clock)
        if monotonic() > saved + _SECONDS_BETWEEN_SAVES:
            saved = monotonic()
            keep_so_far()
        watch(done * (1 - for_bouts))
        return done

    def is_over(ends: float, share: float, played: int) -> bool:
        left = (ends - monotonic()) / (seconds * _FOR_BOUTS)
        watch(1 - _FOR_BOUTS * max(0.0, left))
        return played * _GAMES_FOR_A_BOUT > games * share if games else left < 1 - share

    try:
        is_like = start and start.weights.has_softmax != is_alone
        weights = start.among(thinker.names) if start and is_like else None
        trainer.train(progress, jobs, weights, games and max(1, games - tally.games))
        skill = learned(1.0)
        if not has_style:
            ends = monotonic() + seconds * _FOR_BOUTS
            skill.style = _style_of(program, names, skill, partial(is_over, ends))
    except KeyboardInterrupt:
        keep_so_far()
        raise
    store.keep(skill)
    return skill


def _style_of(
    program: Program, names: list[str], skill: Skill, is_over: Callable[[float, int], bool]
) -> Style:
    """`is_over` takes the share of the bouts that should be done, and the games in this one."""
    player, answers = Player(program, names, skill), skill.tally.sights / max(1, skill.tally.games)
    effort = min(_MOST_EFFORT, max(_LEAST_EFFORT, _ANSWERS_AT_FULL_EFFORT / max(1, answers)))

    def bout(new: Style, old: Style, share: float) -> Sums:
        positions = round(POSITIONS * effort)
        both = (partial(player.answer, positions=positions, style=it) for it in (new, old))
        return gains(program, names, next(both), next(both), partial(is_over, share))

    written = {tactic.strategy for question in program.questions for tactic in question.tactics}
    has_strategy = bool(written & {"bot", strongest(program.strategies)})
    if not skill.tally.decided:
        return Style.STRATEGY if has_strategy else Style.SEARCH
    if not has_strategy:
        return (
            Style.SEARCH if bout(Style.SEARCH, Style.NETWORK, 1).is_above_zero(1) else Style.NETWORK
        )
    for share, style in ((0.75, Style.NETWORK), (1, Style.SEARCH)):
        if bout(style, Style.STRATEGY, share).is_above_zero(_EVIDENCE):
            is_outdone = style is Style.NETWORK and bout(Style.SEARCH, style, 1).is_above_zero(1)
            return Style.SEARCH if is_outdone else style
    return Style.STRATEGY
