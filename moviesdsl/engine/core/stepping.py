"""A game that stops at each question and throw: its fields, and what can be called from outside."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.types import BOOL, INT, Field, Role, Type, list_of

# Who moves, if it is no seat. A whim is the luck that a strategy uses, as a house seat's does.
OVER, CHANCE, WHIM = 0, -1, -2
# Two actions that all questions share, and what stands for one that is left to luck or a strategy.
PASS, DONE, BY_LUCK = 0, 1, -1

MOVER = Field("mover", INT)
ACTIONS = Field("actions", list_of(INT))
WEIGHTS = Field("weights", list_of(INT))  # of chance's actions
QUESTIONS_ASKED = Field("questions_asked", INT)  # which is the place in the bots' stream
IS_ROUGH = Field("is_rough", BOOL)  # some legal answer has been left out of the actions

IS_SUSPENDED = Field("is_suspended", BOOL, None, Role.RUNNING)  # every function is leaving
IS_RESUMING = Field("is_resuming", BOOL, None, Role.RUNNING)
ACTION, LUCK, STRATEGY = (
    Field(f"given_{name}", INT, None, Role.RUNNING) for name in ("action", "luck", "strategy")
)


class SavedFrame(NamedTuple):
    """Where a function keeps its locals while the game is stopped inside it.

    If it can call itself, each field is a list with an item for each call that is under way.
    """

    site: Field  # which of its calls it is stopped at, from 1
    fields: list[Field]
    relevant: list[list[Field]]  # for each site, those that can affect the rest of the game


class Entries(NamedTuple):
    """Each takes numbers, and gives a list of them."""

    start: Function  # takes the last turn to play
    # Takes an action, luck and a strategy's number. Like `start`, it gives the mover, the questions
    # asked, whether it is rough, the number of actions, and then those and any weights.
    advance: Function
    ranking: Function  # the turns played, and then each seat's place, if the game has ended
    scores: Function


class Stepping(NamedTuple):
    entries: Entries
    play: Function  # the whole game, which the entries call again at each step
    wait: Function  # the one place where it stops
    kept: list[Field]  # fields of the table that the entries add to the position
    answers: Mapping[object, Function]  # for each question; it takes the options and arguments
    chance: Callable[[Type], Function]  # takes a list of that type, and gives a place in it
    pick: Function  # takes what a PICK does
    count_question: Function  # in place of a LUCK
    action_count: int  # every seat's action is below this
    key: Callable[[set[Field], list[SavedFrame]], Function]  # takes the fields that are relevant
