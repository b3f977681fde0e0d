"""A game that stops at each question and throw: its fields, and what can be called from outside."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

from moviesdsl.engine.core.form import Apply, Function, Value
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, INT, Field, Role, Type, list_of

# Who moves, if it is no seat. A whim is the luck that a strategy uses, as a house seat's does.
OVER, CHANCE, WHIM = 0, -1, -2
# Stops with no actions: between two turns, and where a rerun has come to the event that it was for.
# A rerun that could not come to it is LOST.
PAUSED, ARRIVED, LOST = -3, -4, -5
# Two actions that all questions share, and what stands for one that is left to luck or a strategy.
PASS, DONE, BY_LUCK = 0, 1, -1
ODDS = "odds?"  # names the snippet whose odds are wanted
NOT_AT_ALL, TO_THE_END = -1, -2  # in place of the last turn that a SAMPLE plays
WHOLE_REWARD = 1_000_000
GAIN_UNIT = 64  # of a reward, in a sum of squares
TIER = 2**44  # an answer's standing is so many for how far it got, and half, and its mean reward

MOVER = Field("mover", INT)
ACTIONS = Field("actions", list_of(INT))
WEIGHTS = Field("weights", list_of(INT))  # of chance's actions
QUESTIONS_ASKED = Field("questions_asked", INT)  # which is the place in the bots' stream
OUTCOME = Field("outcome", INT)  # the action that stands for how chance last went
IS_ROUGH = Field("is_rough", BOOL)  # some legal answer has been left out of the actions
SHOWS_DICE = Field("shows_dice", BOOL)  # each open one is seen, whether or not a rule tells of it

IS_SUSPENDED = Field("is_suspended", BOOL, None, Role.RUNNING)  # every function is leaving
IS_RESUMING = Field("is_resuming", BOOL, None, Role.RUNNING)
IS_REFUSED = Field("is_refused", BOOL, None, Role.RUNNING)  # a host has nothing to give yet
ACTION, LUCK, STRATEGY = (
    Field(f"given_{name}", INT, None, Role.RUNNING) for name in ("action", "luck", "strategy")
)
# The rules have read or changed a secret, or moved a card.
HAS_TOUCHED = Field("has_touched", BOOL, None, Role.SCRATCH)
OWN_LUCK = "own"  # the detail of a LUCK that still draws from the stream in a game that is stepped


class Entry(IntEnum):
    """Each takes numbers, and gives a list of them. The first four leave a new position.

    Those give the mover, the questions asked, whether it is rough, the last outcome, the number of
    actions, and then the actions and any weights. `lower/stepping/` describes the rest, under the
    same names.
    """

    START = 0  # takes the last turn to play, and how to follow what each seat sees
    ADVANCE = auto()  # takes an action, luck and a strategy's number
    WATCH = auto()  # takes a seat, whose sights are listed from now on
    RERUN = auto()  # takes a seed and the most tries. From here to ROLL_OUT, they read a `Script`
    MATCHES = auto()  # takes the same, and counts the tries that would do
    SEARCH = auto()
    SAMPLE = auto()  # only if the rules have been checked with the snippet ODDS
    SELF_PLAY = auto()  # this and the next three need a network
    THINK = auto()
    DEEPEN = auto()
    APPRAISE = auto()
    ROLL_OUT = auto()
    RANKING = auto()  # the turns played, and then each seat's place, if the game has ended
    SCORES = auto()
    SEEN = auto()
    SPOTS = auto()
    OBSERVE = auto()  # takes a seat, and gives pairs of a place in its vector and a number
    KEY = auto()

    @property
    def moves(self) -> bool:
        return self <= Entry.RERUN

    @property
    def samples(self) -> bool:
        """Whether it plays imagined games. If a rule fails in one, it is called again to go on."""
        return Entry.RERUN <= self <= Entry.ROLL_OUT


class Use(Enum):
    """What a program is for. One that was for everything would compile slowly."""

    AGENTS = auto()  # it offers actions
    SEARCH = auto()  # and review
    NETWORK = auto()


class Memory(IntEnum):
    """Places among the numbers that outlast a RESTORE."""

    RESULTS = 0  # for each answer on trial, or each rollout
    PATH = 2**16
    TABLE = PATH + 2**10
    NODES = TABLE + 2**18
    COUNTERS = 3 * 2**19  # these are cleared by each call
    CALL = COUNTERS + 32  # an entry and its arguments; later, what it gives
    SCRIPT = CALL + 8
    SIZE = 2**21


class Script(IntEnum):
    """How to play a turn again as one seat knows it: places from `Memory.SCRIPT` on.

    A table is a count, and then for each row the place where that starts.
    """

    SEAT = 0  # whose history is followed; 0 is an onlooker
    IS_FOR_ALL = 1  # if so, every other seat's is followed too
    TARGET = (
        2  # the key of the event to stop before; negated, to stop after; or one of the two below
    )
    HISTORY = 3  # the digest that a rerun must match, or 0 for any
    WORLDS = 4  # a table of what the secrets may have been as the turn began; see `dealing.py`
    PINS = 5  # a table of guesses, each a count and then a key, a length and numbers for each event
    ANSWERS = 6  # a table of answers to try: whether it is a habit, then its numbers
    MAY_MEND = 7  # if so, each number in a world's secrets is an event, which can be pinned


TO_ITS_END, NO_FURTHER = 0, 1
# How a game is followed. A table with screens shows each open die, but a terminal does not.
NOT_FOLLOWED, WITH_DICE_SHOWN, WITH_DICE_UNSHOWN = range(3)
IF_NOTICED = -2  # in a record, in place of the seats that know how such a die fell
# Topics of events. Those of questions and of chance follow.
SHUFFLE, CLOCK, WORLD, HOLE, SECRET_NUMBER, FIRST_TOPIC = range(6)
PASSED, FLAT, NESTED = range(3)  # an answer's first number; a nested one has lengths among the rest
NO_CARD, FIRST_HOLE = -1, -2  # a hole is for any card of one pool; the next pool's is one lower
FIRST_CARD, LAST_CARD = 2**40, 2**40 + 2**24  # so that little else is ever taken for one
ANYWHERE = 2**30  # is added to a card that is known to be in a hand, but not where in it
AS_IT_IS = -1  # in a world, in place of the length of a secret


def is_card(number: int) -> bool:
    return FIRST_CARD <= number <= LAST_CARD


class SavedFrame(NamedTuple):
    """Where a function keeps its locals while the game is stopped inside it.

    If it can call itself, each field is a list with an item for each call that is under way.
    """

    site: Field  # which of its calls it is stopped at, from 1
    fields: list[Field]
    relevant: list[list[Field]]  # for each site, those that can affect the rest of the game


class ShownFrame(NamedTuple):
    """What anyone may be shown of a function that the game has stopped in."""

    name: str
    site: Field
    sites: int
    locals: list[tuple[str, Field, list[int]]]  # each with the sites at which it still matters


class Observing(NamedTuple):
    function: Function
    names: list[str]  # one for each number of the vector
    cards_at: dict[Field, tuple[int, int]]  # for a secret: where its cards are, and the stride


class Disclosure(NamedTuple):
    is_question: bool
    is_open: bool  # everyone learns how it goes


class Ears(NamedTuple):
    """What lets the seats overhear the rules."""

    say: Function
    say_to: Function
    wait: Function
    show: Mapping[Field, Function]  # by a secret's `seen_by`; takes what a SET of that does

    def hearing(self, action: Apply) -> tuple[Function, *tuple[Value, ...]] | None:
        """Gives the function to call for an operation, if there is one, and its arguments."""
        given = action.arguments
        if action.op is Op.SAY:
            return self.say_to if given[1:] else self.say, *given
        if action.op is Op.WAIT:
            return self.wait, given[0]
        is_shown = action.op is Op.SET and action.detail in self.show
        return (self.show[action.detail], *given) if is_shown else None


class Hooks(NamedTuple):
    """What takes the place of each operation that needs a host, and takes the same."""

    ask: Mapping[Any, Function]  # by question; it takes no luck
    forced: Mapping[Any, Function]
    chance: Callable[[Any, Type], Function]  # by site, and the type of the options
    pick: Function
    clock: Function
    is_imagined: Value  # the tests of the branches that only some programs need
    is_rerunning: Value
    is_in_tree: Value
    is_thinking: Value
    is_watching: Value  # whether the next are called
    ears: Ears
    count_question: Function  # for a LUCK
    pause: Function  # for a TURN_BEGINS
    spend: Function  # before a CHECK_MEMORY
    only_for_agents: set[Function]  # they offer actions that no search would try
    weighing: Mapping[Function, Function]  # for each that offers actions, one with whole answers


class Stepping(NamedTuple):
    entries: dict[Entry, Function]  # all but OBSERVE and KEY, which rest on the passes
    play: Function  # the whole game, which the entries call again at each step
    wait: Function  # the one place where it stops
    kept: list[Field]  # fields of the table that the entries add to the position
    hooks: Hooks
    has_hidden: bool  # whether any seat can be in doubt about the position
    is_watched: bool  # whether histories are kept, as they must be for that, or for dice
    hidden: list[Field]  # the secrets, and then the decks
    has_secret_questions: bool
    action_names: list[str]  # one for each number that a seat's action can be
    has_chance: bool  # it can stop for CHANCE or a WHIM
    notes: list[str]  # on the bounds that have been chosen for those
    has_long_answers: bool  # some take more than one action
    can_learn_cards: bool  # a card that a seat has seen can go into a secret
    result: Function | None  # gives the value of the snippet ODDS, as numbers
    events: dict[Function, Disclosure]  # the functions that the rules call to ask or throw
    # Takes the number of seats, the fields that are relevant, and frames.
    observing: Callable[[int, set[Field], list[ShownFrame]], Observing]
    inputs: Callable[[int, set[Field], list[ShownFrame], Function], Observing]  # for a network
    thinking: Callable[[], Any]  # gives a `Thinking`
    first_card: Callable[[Type], int]  # the number of the first of that kind
    topic: Callable[[Any], int]  # takes a question or a site of chance
    # These run in any program, and so say in numbers what has happened in a real game.
    identity: Callable[
        [Any], Function
    ]  # by kind; takes an option and its place, and gives a number
    written: Mapping[Any, Function]  # by question; takes options and an answer, and gives numbers
    key: Callable[[set[Field], list[SavedFrame]], Function]  # takes the fields that are relevant
