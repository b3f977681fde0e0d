"""Every position of a game as a graph: where it lies in memory, and the functions that make it.

A node is a position at a stop. Its edges are the ways on from there, and chance takes each of its
own equally often.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from itertools import accumulate
from typing import Any, NamedTuple

from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.stepping import Ears, SavedFrame
from moviesdsl.engine.core.types import BOOL, INT, Field, Role, Type, list_of

UNEXPLORED = -2  # as a mover, beside a seat, CHANCE and OVER
# A node's head is its first edge, then its count of edges, and then its mover less UNEXPLORED.
MOVERS, MOST_WAYS = 2**7, 2**17
# An edge is its reward, then whether it is chosen, and then the node that it leads to.
CHOSEN, REWARD_UNIT, MOST_REWARD = 2**25, 2**26, 2**26
MOST_ANSWERS = 10_000  # to one question
MOST_NODES = 12_000_000  # WebAssembly has 4 GB of addresses
EDGES_PER_NODE = 12  # of room, which takes no memory until it is used
FIRST_PLACE = 2**24  # past the rest of the native engine's memory
STACK_MARGIN = 2**21 + 2**18  # a whole heap, and a table
STACKS = 3
UNBOUNDED = 2**51  # as a bound of alpha-beta
NO_RANK = 2**30  # of a node from which best play need never end

WAYS = Field("ways", INT)
REPEATS = Field("repeats", list_of(BOOL))  # whether each way is just like the last; empty if none
RESULT = Field("result", list_of(INT))
TROUBLE = Field("trouble", INT)  # a `Trouble`, plus `len(Trouble)` times the question's place
IS_FOLLOWING = Field("is_following", BOOL, None, Role.RUNNING)  # a real game gives the answers
REWARD = Field("reward", INT, None, Role.RUNNING)  # scored since the last stop
NEEDED = Field("needed_spot", INT, None, Role.RUNNING)  # a card has been read before it was dealt
EFFORT = Field("effort", INT, None, Role.RUNNING)  # spent on listing answers, since a RESTORE
QUIET_TURNS = Field("quiet_turns", INT, None, Role.RUNNING)  # begun since the last stop
WHIMS_USED = Field("whims_used", INT, None, Role.RUNNING)  # numbers from a strategy's stream
# A FOLLOW's topic is a site of chance, SHUFFLE, CLOCK, FIRST_TOPIC plus a question's place, or:
PAUSE = -1
FIRST_LATE_DEAL = -2  # and one lower for each further secret that is dealt late


class Trouble(IntEnum):
    """Why the ways on from a position cannot be listed."""

    NONE = 0
    FREE_TEXT = auto()
    TOO_MANY_ANSWERS = auto()
    UNEVEN_LUCK = auto()  # a bot picks at random, by trying until it finds a legal answer
    NOT_A_TALLY = auto()  # what was taken to be only added to has been written over
    HUGE_NUMBER = auto()
    A_SECRET = auto()  # a face-down card has been read, or shown to only some
    NO_PRUNING = auto()  # alpha-beta has met chance, a loop or a very long game


class Goal(NamedTuple):
    """What the positions are listed for."""

    strategies: tuple[int, ...] = ()  # for each seat but the house's; with none, they choose
    last_turn: int | None = None  # after which the result is taken
    is_now: bool = False  # it is taken where a real game has got to
    keeps_histories: bool = False
    deals_when_shown: bool = False  # a face-down card is chance, until it is shown to all
    prunes: bool = False  # it is for alpha-beta, which lists only some of them
    has_rewards: bool = False  # what is only ever added to the score is no part of a position

    @property
    def is_for_odds(self) -> bool:
        """If so, the result is the value of the snippet ODDS, and not the places and scores."""
        return bool(self.strategies)


class Cell(IntEnum):
    NODES = FIRST_PLACE
    EDGES = auto()
    RESULTS = auto()  # the slots used
    INDEX_SIZE = auto()
    WORK = auto()
    TROUBLE = auto()
    IS_FULL = auto()
    NODE = auto()  # the one in hand, and then the way from it, in case a rule fails
    WAY = auto()
    ORDERED = auto()  # the nodes that `components` has reached
    LOOPS = auto()  # the components that play can go round in
    DONE = auto()  # the nodes that `values` has finished with
    TARGET = auto()  # these are alpha-beta's
    ALLOWANCE = auto()
    IS_FOR_SCORE = auto()
    FOUND = auto()
    LEAST_MASS = auto()  # these are reals. A node that is less likely than this is put off
    LEVEL = auto()  # the value of play that never ends
    TOLERANCE = auto()
    ENDLESS = auto()  # the chance of such play
    TOPS = auto()  # of each stack
    HIGHEST = FIRST_PLACE + 28  # likewise
    SIGNS = HIGHEST + 3  # by seat: 1 if it wants a high value, and -1 if a low one
    CALL = SIGNS + MOVERS
    END = CALL + 8


class Room(NamedTuple):
    """The first place of each array."""

    nodes: int  # how many there is room for
    stack_size: int
    marks: int  # two for each node: digests of its key
    heads: int
    details: int  # where an ending's result starts, or the history of the seat that is asked
    slots: (
        int  # a hash table, with two for each node: its first mark, and some of its second with it
    )
    path: int  # two for each node: the stack of `components`
    low: int  # reals: bounds on each node's value
    high: int
    mass: int  # reals: how likely each is; or, for `values`, a spare bound
    component: int
    order: int  # every node comes after those that it leads to, but for loops
    rank: int  # how many stops from the end; before that, the other stack of `components`
    edges: int
    results: int  # each is a length and then numbers
    stacks: int  # of positions that are waiting; each is followed by its node and its length
    end: int

    @classmethod
    def of(cls, nodes: int) -> Room:
        index, stack = (
            2 ** ((nodes + MOST_WAYS) * 4 // 3).bit_length(),
            3 * nodes + 2 * STACK_MARGIN,
        )
        each, edges = nodes + MOST_WAYS, EDGES_PER_NODE * nodes + MOST_WAYS
        sizes = [2 * each, each, each, 2 * index, 2 * each, *[each] * 6, edges]
        sizes += [nodes + STACK_MARGIN, 3 * stack]
        return cls(nodes, stack, *accumulate(sizes, initial=Cell.END.value))


class Routine(IntEnum):
    """Each takes numbers, and `lower/exact/` describes it under the same name."""

    BEGIN = 0
    EXPLORE = auto()
    GO = auto()
    BOUND = auto()
    REINDEX = auto()
    COMPONENTS = auto()
    VALUES = auto()
    CHOOSE = auto()
    FLOW = auto()


class DealtLate(NamedTuple):
    """Secrets that each start as a card from one deck. One that is none has yet to be dealt."""

    secrets: list[Field]
    pool: Field  # the cards that they may be
    known: Field  # if it is set: for each, that is yet to be dealt, its card or none
    done: Field  # how many have been
    deck: Field


class Standins(NamedTuple):
    """What takes the place of each operation that needs a host or luck, and takes the same."""

    ask: Mapping[Any, Function]  # by question; it takes no luck
    forced: Mapping[Any, Function]
    chance: Callable[[Any, Type, str], Function]  # by site, the options' type, and a pile's name
    pick: Function
    clock: Function
    pause: Function
    whim: Function  # for a SCALE
    look: Mapping[Field, Function]  # it follows a LOOK at a secret that is dealt late
    show: Mapping[Field, Function]  # by its `seen_by`, it comes before a SET of that
    ears: Ears | None


class Listing(NamedTuple):
    """A game lowered for a `Goal`, before the passes."""

    start: Function  # plays to the first stop
    step: Function  # takes a way, and plays to the next
    play: Function
    wait: Function
    history: Function  # takes a seat
    marks: Callable[[Function], Function]  # takes the key; what it makes gives two digests of that
    observed: list[Field]  # all else matters only as it affects these
    kept: list[Field]  # those that it adds to the table
    standins: Standins
    offered: list[Field]  # for each question: what holds its legal answers, at a stop
    dealt: list[DealtLate]
    skips_shuffles: bool
    sites: list[Any]  # of chance
    has_secrets: bool  # by what the rules declare, or by a shuffle
    tallies: list[Field]
    key: Callable[[set[Field], list[SavedFrame]], Function]  # takes the fields that are relevant
    # Takes `step`, the marks and `history` after the passes.
    exploring: Callable[[Room, Function, Function, Function], dict[Routine, Function]]
    kernels: Callable[[Room], dict[Routine, Function]]  # those that know nothing of the game
