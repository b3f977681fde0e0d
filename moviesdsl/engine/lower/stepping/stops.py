"""The places where a game that is stepped stops, and what carries it on."""

from __future__ import annotations

from functools import partial

from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import Const, Local, Operand, Value, apply, blank, get, select
from moviesdsl.engine.core.module import EntryPoints
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import ARRIVED, BY_LUCK, OVER, PAUSED, WHIM, Script
from moviesdsl.engine.core.types import INT, NONE, Field
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.frame import Whole
from moviesdsl.engine.lower.stepping import dealing, pins, tree, watching
from moviesdsl.engine.lower.stepping.codec import NUMBERS, joined
from moviesdsl.engine.lower.stepping.modes import (
    HORIZON,
    MODE,
    RERUNNING,
    STEPPING,
    aside,
    is_imagined,
    is_in,
    own_luck,
    scripted,
)
from moviesdsl.engine.lower.turns import play_turns

_WHIMS = 64
_LUCK_PER_WHIM = 2**53 // _WHIMS
# What is left of a turn's allowances has to outlast a stop, though it is no part of a key.
_ALLOWANCES = {
    field: Field(f"kept_{field.attribute}", INT)
    for field in (layout.STEPS, layout.QUESTIONS_LEFT, layout.DEPTH)
}
KEPT = [
    *(stepping.MOVER, stepping.ACTIONS, stepping.WEIGHTS),
    *(stepping.QUESTIONS_ASKED, stepping.IS_ROUGH, stepping.OUTCOME, *_ALLOWANCES.values()),
    *watching.KEPT,
    *pins.KEPT,
]


class Stops:
    def __init__(self, whole: Whole, entry_points: EntryPoints, is_watched: bool) -> None:
        library = whole.library
        self._entry_points, self.is_watched = entry_points, is_watched
        self.wait = define(library, "wait", [], INT, wait_here)
        self.play = define(library, "play", [Local("last_turn", INT)], NONE, self._play)
        self.whim = define(library, "whim", [], INT, self._whim)
        self.resume = define(library, "resume", [], NONE, self._resume)
        self.pause = define(library, "pause", [], NONE, self._pause)

        def to_horizon(b: Builder, last_turn: Value) -> None:
            play_turns(b, select(is_imagined(), get(HORIZON), last_turn), whole)

        self._play_turns = define(library, "play turns", [Local("last", INT)], NONE, to_horizon)

    def stop(
        self, b: Builder, mover: Operand, actions: Value | None = None, weights: Value | None = None
    ) -> Value:
        """Stops the game, and gives the action that it is carried on with."""
        b.set(stepping.MOVER, mover)
        b.set(stepping.ACTIONS, actions or blank(NUMBERS))
        b.set(stepping.WEIGHTS, weights or blank(NUMBERS))
        return b.call(self.wait)

    def arrive_if(self, b: Builder, key: Value) -> None:
        """Stops a rerun that is for this event."""
        with b.when(is_in(RERUNNING) & scripted(Script.TARGET).same(key)):
            b.set(watching.EVENT, key)
            self.stop(b, ARRIVED)

    def _whim(self, b: Builder) -> Value:
        with aside(b, is_imagined()):
            tree.lose_track(b)
            b.give(own_luck(b))
        numbers = partial(Const, type=NUMBERS)
        whim = self.stop(b, WHIM, numbers([*range(_WHIMS)]), numbers([1] * _WHIMS))
        luck = whim * _LUCK_PER_WHIM + _LUCK_PER_WHIM // 2
        return select(whim.same(BY_LUCK), get(stepping.LUCK), luck)

    # ---- The whole game

    def _play(self, b: Builder, last_turn: Value) -> None:
        with b.when(~get(layout.IS_SET_UP)):
            b.call(self.pause)
            b.call(self._entry_points.set_up)
        with b.when(get(layout.ENDING).length.same(0)):
            b.call(self._play_turns, last_turn)
        self._end_turn(b)
        b.set(stepping.MOVER, OVER)
        b.set(stepping.ACTIONS, blank(NUMBERS))
        b.set(stepping.WEIGHTS, blank(NUMBERS))

    def _end_turn(self, b: Builder) -> None:
        with aside(b, watching.is_following()):
            if self.is_watched:
                watching.look(b, watching.EVERYONE)
            b.set(watching.EVENT, stepping.TO_ITS_END)

    def _pause(self, b: Builder) -> None:
        """One that is followed stops before the set-up and each turn, when no rule is running."""
        with aside(b, watching.is_following()):
            self._end_turn(b)
            self.stop(b, PAUSED)
            b.give_if(is_imagined())
            watching.begin_turn(b)
            with b.when(is_in(RERUNNING)):
                dealing.deal(b)
                self.arrive_if(b, Const(stepping.NO_FURTHER, INT))

    # ---- Entries

    def start(self, b: Builder, last_turn: Value, following: Value) -> Value:
        """It also takes up a table that a real game has brought to the start of a turn."""
        with b.when(get(layout.TURN).same(0)):
            steps = b.let(get(layout.STEPS), "steps")
            b.call(self._entry_points.lay_table)
            b.set(layout.STEPS, steps)
        b.set(watching.IS_FOLLOWED, ~following.same(stepping.NOT_FOLLOWED))
        b.set(stepping.SHOWS_DICE, following.same(stepping.WITH_DICE_SHOWN))
        watching.begin_turn(b)
        _take_over(b)
        self._carry_on(b, last_turn)
        return report(b)

    def advance(self, b: Builder, action: Value, luck: Value, strategy: Value) -> Value:
        b.set(stepping.ACTION, action)
        b.set(stepping.LUCK, luck)
        b.set(stepping.STRATEGY, strategy)
        _take_over(b)
        b.call(self.resume)
        return report(b)

    def watch(self, b: Builder, seat: Value) -> Value:
        b.set(watching.SIGHTED, apply(Op.ONLY, seat))
        return report(b)

    def _resume(self, b: Builder) -> None:
        for running, kept in _ALLOWANCES.items():
            b.set(running, get(kept))
        b.set(stepping.IS_RESUMING, True)
        self._carry_on(b, blank(INT))

    def _carry_on(self, b: Builder, last_turn: Value) -> None:
        b.set(stepping.IS_SUSPENDED, False)
        b.set(stepping.HAS_TOUCHED, False)
        b.call(self.play, last_turn)
        watching.keep_touches(b)
        for running, kept in _ALLOWANCES.items():
            b.set(kept, get(running))


def _take_over(b: Builder) -> None:
    b.set(MODE, STEPPING)
    b.set(watching.WATCHERS, watching.EVERYONE)


def report(b: Builder) -> Value:
    actions, is_rough = get(stepping.ACTIONS), select(get(stepping.IS_ROUGH), 1, 0)
    first = (
        get(stepping.MOVER),
        get(stepping.QUESTIONS_ASKED),
        is_rough,
        get(stepping.OUTCOME),
        actions.length,
    )
    return joined(apply(Op.LIST, *first, type=NUMBERS), joined(actions, get(stepping.WEIGHTS)))


def wait_here(b: Builder) -> Value:
    b.set(stepping.IS_SUSPENDED, ~get(stepping.IS_RESUMING))
    b.set(stepping.IS_RESUMING, False)
    return get(stepping.ACTION)


def count_question(b: Builder) -> int:
    b.set(stepping.QUESTIONS_ASKED, get(stepping.QUESTIONS_ASKED) + 1)
    return 0


def ranking(b: Builder) -> Value:
    return joined(apply(Op.LIST, get(layout.TURN) - 1, type=NUMBERS), get(layout.PLACES))
