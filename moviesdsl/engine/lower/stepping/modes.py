"""What carries a stepped game on from each question and throw."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from functools import cache

from moviesdsl.engine.core import stepping
from moviesdsl.engine.core.form import Operand, Statement, Value, apply, get
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import DONE, OWN_LUCK, Memory, Script
from moviesdsl.engine.core.types import BOOL, INT, Field, Role
from moviesdsl.engine.lower.builder import Builder
from moviesdsl.engine.lower.memory import mix, recall

# Whoever called it; a script; the search tree; `bot` and the dice; or a network and the dice.
STEPPING, RERUNNING, IN_TREE, ROLLING_OUT, THINKING = range(5)
MODE = Field("mode", INT, None, Role.RUNNING)
SEED = Field("sample_seed", INT, None, Role.RUNNING)  # of the imagined game in hand
HORIZON = Field("horizon", INT, None, Role.RUNNING)  # its last turn
ON_TRIAL = Field("on_trial", INT, None, Role.RUNNING)  # the row of the answer that it starts with
PAUSES_AT_CHANCE = Field("pauses_at_chance", BOOL, None, Role.RUNNING)  # while THINKING


class Counter(IntEnum):
    """Places in memory that start each call at 0, and are still there if it is made again."""

    SPENT = Memory.COUNTERS.value  # turns, questions, rolls and steps played
    TRIED = auto()  # samples begun, so that a call which is made again goes on to the next
    FINISHED = auto()
    CUT_SHORT = auto()
    ROLLOUTS = auto()
    ROUND = auto()
    ALIKE = auto()  # the samples in a row on which all answers did as well
    NODES_USED = auto()
    SLOTS = auto()
    SLOTS_USED = auto()
    LOWEST = auto()  # of the rewards so far
    HIGHEST = auto()
    ROWS_USED = auto()  # by self-play
    SIGHTS_USED = auto()


# Each of these is always one object, so that a program with no use for it can drop its branches.
@cache
def is_in(mode: int) -> Value:
    return get(MODE).same(mode)


@cache
def is_imagined() -> Value:
    return get(MODE) >= IN_TREE


@contextmanager
def aside(b: Builder, condition: Value) -> Iterator[list[Statement]]:
    """A branch that no game takes when it is stepped by its actions, so keys owe nothing to it.

    Gives the block of its `else`.
    """
    branch = b.branch(condition)
    with b.into(branch.body):
        b.set(stepping.ACTION, DONE)  # which marks it, for `passes/relevance.py`
        yield branch.otherwise


def reseed(b: Builder, seed: Operand) -> None:
    b.do(Op.RESEED, mix(seed, 1), mix(seed, 2))


def by_dice(b: Builder, count: Operand) -> Value:
    return b.let(apply(Op.SCALE, b.let(apply(Op.THROW)), count), "place")


def own_luck(b: Builder) -> Value:
    return b.let(apply(Op.LUCK, detail=OWN_LUCK), "luck")


def scripted(part: Script) -> Value:
    return recall(Memory.SCRIPT + part)


def rows_in(table: Script) -> Value:
    return recall(scripted(table) + Memory.SCRIPT.value)


def row_of(table: Script, place: Value) -> Value:
    """Gives where in memory that row starts."""
    return recall(scripted(table) + place + (Memory.SCRIPT + 1)) + Memory.SCRIPT.value
