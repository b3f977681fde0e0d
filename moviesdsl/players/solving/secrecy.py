"""Finds out whether a seat ever has to answer without knowing the whole position."""

from __future__ import annotations

from enum import Enum, auto
from random import Random

from moviesdsl.engine.core import graph
from moviesdsl.engine.core.graph import Goal
from moviesdsl.engine.core.stepping import CHANCE, OVER, SHOWS_DICE
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.walking import Walker

_STEPS = 1_200  # of each trial
_TRIES = 8  # at each stretch of chance


class Secrecy(Enum):
    NONE = auto()
    UNSHOWN_DICE = auto()  # a screen shows each of them, though no rule does
    SECRETS = auto()


def secrecy_of(program: Program, names: list[str], deals_when_shown: bool = False) -> Secrecy:
    goal = Goal(deals_when_shown=deals_when_shown)
    listing = program.lister(goal).listing
    if listing.has_secrets:
        return Secrecy.SECRETS
    if not (listing.sites and program.questions and _hides(program, names, goal, shows_dice=False)):
        return Secrecy.NONE
    are_all_dice = all(site.is_open for site in listing.sites)
    is_hidden = not are_all_dice and _hides(program, names, goal, shows_dice=True)
    return Secrecy.SECRETS if is_hidden else Secrecy.UNSHOWN_DICE


def _hides(program: Program, names: list[str], goal: Goal, shows_dice: bool) -> bool:
    """Plays at random, to find two positions that the seat to move has been told the same about.

    That is how a card that is drawn before a question, and shown only after it, is found.
    """
    goals, random, steps = (goal, goal._replace(keeps_histories=True)), Random(0), 0
    first = [Walker(program.lister(goal), names).start() for goal in goals]
    first[1].set(SHOWS_DICE, shows_dice)
    pair = first
    while steps < _STEPS:
        way, met = random.randrange(pair[0].ways), dict[int, list[int]]()
        for _ in range(_TRIES):
            plain, heard = after = [each.copy().step(way) for each in pair]
            before, steps = steps, steps + 1
            while plain.mover == CHANCE and steps < _STEPS:
                outcome, steps = random.randrange(plain.ways), steps + 1
                plain.step(outcome), heard.step(outcome)
            if plain.mover > OVER:
                key = plain.key()
                if met.setdefault(heard.history(plain.mover), key) != key:
                    return True
            if steps == before + 1:  # there was no chance
                break
        pair = first if plain.mover == OVER or plain.get(graph.TROUBLE) else after
    return False
