"""Trains `best` for a game: a network, and then bouts to find how it had best play."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import monotonic

from moviesdsl.common.statistics import Sums
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.thinking import Weights
from moviesdsl.players.network.bouts import gains
from moviesdsl.players.network.player import Player
from moviesdsl.players.network.skill import Skill, Style, Tally
from moviesdsl.players.network.store import Store
from moviesdsl.players.network.training import Trainer
from moviesdsl.players.search import strongest
from moviesdsl.players.solving.secrecy import Secrecy, secrecy_of

SECONDS = 165.0  # in all, unless the games are counted
_FOR_BOUTS, _FOR_A_VARIANT = 0.2, 0.6  # shares of that
_GAMES_TO_SEE_NOTHING = 2_000
_GAMES_FOR_A_BOUT = 100  # of self-play, for each game of a bout
# Of the usual thinking. Short games can have the most, and still be played often enough.
_LEAST_EFFORT, _MOST_EFFORT, _ANSWERS_AT_FULL_EFFORT = 0.04, 0.25, 6
_EVIDENCE = 1.65  # standard errors, to give up the ruleset's strategy


def is_trained(skill: Skill | None, games: int | None) -> bool:
    return bool(
        skill
        and skill.done == 1
        and (skill.tally.games >= (games or 0) or _is_hopeless(skill.tally))
    )


def _is_hopeless(tally: Tally) -> bool:
    return tally.games >= _GAMES_TO_SEE_NOTHING and not tally.decided


def coach(
    program: Program, names: list[str], games: int | None, jobs: int, watch: Callable[[float], None]
) -> Skill:
    """Carries on from what is kept, and keeps what it learns, even at Ctrl-C. Raises DoesNotFit."""
    store, began = Store(program, names), monotonic()
    own = store.recall()
    start, seats = own or store.relative(), (*names, *program.seating.house)
    thinker, sides = program.thinker(seats), program.seating.sides(len(names))
    has_hidden = program.stepping().has_hidden or secrecy_of(program, names) is not Secrecy.NONE
    strategy, tally = (
        program.strategy_numbers[strongest(program.strategies)],
        own.tally if own else Tally(),
    )
    trainer = Trainer(thinker, len(seats), sides.count == 1, strategy, tally)
    first = own.done if own and own.done < 1 else 0.0
    seconds = SECONDS * (_FOR_A_VARIANT if start and not own else 1)
    done = first

    def progress() -> float:
        nonlocal done
        by_clock = first + (monotonic() - began) / (seconds * (1 - _FOR_BOUTS))
        done = 1.0 if _is_hopeless(tally) else min(1.0, tally.games / games if games else by_clock)
        watch(done * (1 - _FOR_BOUTS))
        return done

    def learned(share: float) -> Skill:
        weights = trainer.model.weights()
        return Skill(
            weights, [thinker.names[it] for it in weights.places], tally, share, has_hidden
        )

    try:
        trainer.train(
            progress, jobs, _carried_over(start, thinker.names, sides.count == 1) if start else None
        )
        skill, ends = learned(1.0), monotonic() + seconds * _FOR_BOUTS

        def is_over(share: float, played: int) -> bool:
            left = (ends - monotonic()) / (seconds * _FOR_BOUTS)
            watch(1 - _FOR_BOUTS * max(0.0, left))
            return played * _GAMES_FOR_A_BOUT > games * share if games else left < 1 - share

        skill = replace(skill, style=_style_of(program, names, skill, is_over))
    except KeyboardInterrupt:
        if done > first:
            store.keep(learned(min(done, 0.99)))
        raise
    store.keep(skill)
    return skill


def _carried_over(skill: Skill, inputs: list[str], is_alone: bool) -> Weights | None:
    """Finds its inputs among this game's, by their names. Some names come more than once."""
    if skill.weights.has_softmax == is_alone:
        return None
    places: list[int] = []
    for name, place in zip(skill.inputs, skill.weights.places, strict=True):
        alike = (n for n, it in enumerate(inputs) if it == name and n not in places)
        places.append(min(alike, key=lambda it: abs(it - place), default=-1))
    return skill.weights._replace(places=places)


def _style_of(
    program: Program, names: list[str], skill: Skill, is_over: Callable[[float, int], bool]
) -> Style:
    """`is_over` takes the share of the bouts that should be done, and the games in this one."""
    player, answers = Player(program, names, skill), skill.tally.sights / max(1, skill.tally.games)
    effort = min(_MOST_EFFORT, max(_LEAST_EFFORT, _ANSWERS_AT_FULL_EFFORT / max(1, answers)))

    def bout(new: Style, old: Style, share: float) -> Sums:
        both = (partial(player.answer, style=it, effort=effort) for it in (new, old))
        return gains(program, names, next(both), next(both), partial(is_over, share))

    written = {tactic.strategy for question in program.questions for tactic in question.tactics}
    has_strategy = bool(written & {"bot", strongest(program.strategies)})
    if not skill.tally.decided:
        return Style.STRATEGY if has_strategy else Style.SEARCH
    if not has_strategy:
        return (
            Style.SEARCH if bout(Style.SEARCH, Style.NETWORK, 1).is_above_zero(1) else Style.NETWORK
        )
    for share, style in ((0.6, Style.NETWORK), (1, Style.SEARCH)):
        if bout(style, Style.STRATEGY, share).is_above_zero(_EVIDENCE):
            is_outdone = style is Style.NETWORK and bout(Style.SEARCH, style, 1).is_above_zero(1)
            return Style.SEARCH if is_outdone else style
    return Style.STRATEGY
