"""A game played by a value network: where things are in memory, and the network's shape."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.stepping import WHOLE_REWARD, Entry, Memory

BLOCK = 32  # each layer's width is a multiple of this
WIDTHS = 128, 64, BLOCK
MOST_SEATS = WIDTHS[-1]
MOST_PLACES = 2_048  # of an observation that a network can use
POINT = 1_000  # a value is in these for a side that plays alone, and else in `WHOLE_REWARD`
# What the network must see in another answer, to overrule a strategy in a game with secrets.
LEAST_GAIN = WHOLE_REWARD // 100
MOST_CANDIDATES = 64  # answers that are weighed at one question of an imagined game


class Room(IntEnum):
    """Places among the numbers that outlast a RESTORE, where a search would keep its tree."""

    STRATEGY = Memory.NODES.value  # the number of the one that answers where the network does not
    EXPLORES = auto()  # how often a seat answers at random, in `WHOLE_REWARD`
    KEEPS = auto()  # how often self-play writes down an observation, likewise
    LAST_TURN = auto()  # of an imagined game
    ALLOWANCE = auto()
    WAS_CUT = auto()  # a line of play was left to the network, though it could have gone on
    HAS_USUAL = auto()  # the first of the answers that have been listed is the strategy's
    VALUES = STRATEGY + 16  # by seat, from 1: of the position that was last judged
    BEST = VALUES + 64  # likewise, after the best answer
    USUAL = BEST + 64  # and after the strategy's
    OUTPUTS = USUAL + 64  # what a JUDGE gives, from the viewer's seat on
    WORKING = OUTPUTS + 64  # for the back end
    NETWORK = WORKING + 2**14
    ROOT = NETWORK + 2**18  # stashed positions
    STASHES = ROOT + 2**16
    DECISIONS = STASHES + 2**18  # a row for each, from self-play
    SIGHTS = DECISIONS + 2**17  # the observation after each
    END = Memory.COUNTERS.value


class Part(IntEnum):
    """Of a decision's row. It ends with each seat's value, had the best answer been given."""

    GAME = 0
    SEAT = auto()  # 0 for the row that ends a game
    IS_GREEDY = auto()  # the best answer was given
    SIGHT = (
        auto()
    )  # how many numbers its observation has; none if it was not kept, or the game ended
    IS_BEFORE_CHANCE = auto()
    SCORE = auto()  # so far, for a side that plays alone
    VALUES = auto()


class Parts(NamedTuple):
    """What the entries need of the game itself, and so has to go through the passes with it."""

    find: Function
    begin: Function
    go: Function
    outcome: Function
    scores: Function
    seen_scores: Function
    secrets_seen: Function


class Thinking(NamedTuple):
    parts: Parts
    # Takes the parts and the function that observes, as they are after the passes.
    entries: Callable[[Parts, Function], dict[Entry, Function]]
