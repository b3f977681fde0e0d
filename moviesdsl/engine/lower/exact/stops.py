"""Where a game stops when its positions are being listed, and what plays it from one to the next.

The same functions can also follow a real game, whose answers and outcomes then come from a host.
"""

from __future__ import annotations

from functools import cache

from moviesdsl.common import limits
from moviesdsl.engine.core import graph, layout, stepping
from moviesdsl.engine.core.effects import fields_read
from moviesdsl.engine.core.form import (
    Function,
    Local,
    Operand,
    Value,
    apply,
    as_value,
    blank,
    get,
)
from moviesdsl.engine.core.graph import MOST_WAYS, PAUSE, Goal, Trouble
from moviesdsl.engine.core.module import ChanceSite, EntryPoints
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import CHANCE, CLOCK, OVER, SHUFFLE
from moviesdsl.engine.core.types import BOOL, INT, NONE, Field, Role, Type
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.stepping import codec, watching
from moviesdsl.engine.lower.stepping.modes import aside
from moviesdsl.engine.lower.stepping.stops import wait_here

# Play with no choice or chance may go on for ever, which only its coming back to a stop shows.
_MOST_QUIET_TURNS = 64


@cache
def is_following() -> Value:
    return get(graph.IS_FOLLOWING)


def follow(b: Builder, topic: object, default: Value, *more: Value) -> Value:
    return b.let(apply(Op.FOLLOW, default, *more, detail=topic), "followed")


class Stops:
    def __init__(
        self, library: Library, goal: Goal, entry_points: EntryPoints, result: Function
    ) -> None:
        self._library, self.goal, self._entry_points = library, goal, entry_points
        self._result, self.chance = result, cache(self._chance)
        number = [Local("number", INT) for _ in range(3)]
        self.wait = define(library, "wait", [], INT, wait_here)
        self.play = define(library, "play", [], NONE, self._play)
        self.start = define(library, "start", [], NONE, self._start)
        self.step = define(library, "step", number[:1], NONE, self._step)
        self.pause = define(library, "pause", [], NONE, self._pause)
        self.pick = define(library, "pick", number[1:2], INT, self._pick)
        self.clock = define(library, "clock", number[2:], INT, _clock)
        self._finish = define(library, "finish", [], NONE, self._stop_for_good)

    def stop(
        self, b: Builder, mover: Operand, ways: Operand, repeats: Value | None = None
    ) -> Value:
        """Stops the game, and gives the way that it is carried on."""
        b.set(stepping.MOVER, mover)
        b.set(graph.WAYS, ways)
        b.set(graph.REPEATS, repeats or blank(graph.REPEATS.type))
        return b.call(self.wait)

    def evenly(self, b: Builder, count: Value, repeats: Value | None = None) -> Value:
        place, count = b.let(0, "place"), b.keep(count)
        with b.when(count >= MOST_WAYS):
            self.give_up(b, Trouble.TOO_MANY_ANSWERS)
        with b.when(count > 1):
            b.assign(place, self.stop(b, CHANCE, count, repeats))
        return place

    def give_up(self, b: Builder, trouble: Trouble, question: int = 0) -> None:
        b.set(graph.TROUBLE, trouble + len(Trouble) * question)
        self.stop(b, OVER, 0)

    def leave_real_game(self, b: Builder) -> None:
        """Marks where a real game has got to, if it is odds that are wanted from there."""
        if self.goal.is_for_odds:
            self.stop(b, CHANCE, 1)
        if self.goal.is_now:
            b.call(self._finish)

    # ---- The whole game

    def _play(self, b: Builder) -> None:
        goal = self.goal
        with aside(b, ~is_following()):
            self.stop(b, CHANCE, 1)  # so that all that the rules do is on some edge
        changing = (it for it in fields_read(self._result) if it.role is Role.POSITION)
        if goal.last_turn != 0 or any(changing):  # a throw of dice needs no table
            b.call(self._entry_points.set_up)
        if goal.last_turn != 0:
            with b.when(get(layout.ENDING).length.same(0)):
                b.call(self._entry_points.play_turns, goal.last_turn or limits.NUMBER)
        with aside(b, is_following()):
            b.set(graph.IS_FOLLOWING, False)
            self.stop(b, CHANCE, 1)
        b.call(self._finish)

    def _stop_for_good(self, b: Builder) -> None:
        b.set(layout.STEPS, limits.STEPS_PER_TURN)
        b.set(graph.RESULT, b.call(self._result))
        self.stop(b, OVER, 0)

    def _start(self, b: Builder) -> None:
        b.call(self._entry_points.lay_table)
        if self.goal.keeps_histories:
            b.set(watching.IS_FOLLOWED, True)
            watching.begin_turn(b)
        self._carry_on(b)

    def _step(self, b: Builder, way: Value) -> None:
        b.set(stepping.ACTION, way)
        b.set(stepping.IS_RESUMING, True)
        self._carry_on(b)

    def _carry_on(self, b: Builder) -> None:
        """The limits on a turn start afresh: they must not go by the way to a position."""
        b.set(layout.STEPS, limits.STEPS_PER_TURN)
        b.set(layout.QUESTIONS_LEFT, limits.QUESTIONS_PER_TURN - 1)
        b.set(layout.DEPTH, 0)
        b.set(graph.QUIET_TURNS, 0)
        b.set(watching.WATCHERS, watching.EVERYONE)
        b.set(stepping.IS_SUSPENDED, False)
        b.call(self.play)

    def _pause(self, b: Builder) -> None:
        if self.goal.keeps_histories:
            watching.look(b, watching.EVERYONE)
            watching.forget_events(b)
        with aside(b, is_following()):
            follow(b, PAUSE, as_value(0))
            with b.when(~is_following()):
                self.leave_real_game(b)
        b.set(graph.QUIET_TURNS, get(graph.QUIET_TURNS) + 1)
        with b.when((get(graph.QUIET_TURNS) > _MOST_QUIET_TURNS) & ~is_following()):
            self.stop(b, CHANCE, 1)

    # ---- Chance

    def _followed(self, b: Builder, topic: object, *options: Value) -> None:
        """Gives how it went in the real game, unless that has got no further."""
        with aside(b, is_following()):
            place = follow(b, topic, as_value(0), *options)
            b.give_if(is_following(), place)
            self.leave_real_game(b)

    def _pick(self, b: Builder, count: Value) -> Value:
        self._followed(b, SHUFFLE)
        return self.evenly(b, count)

    def _chance(self, site: ChanceSite, type: Type, shuffled: Field | None) -> Function:
        """`shuffled` says whether the shuffle of this pile in order has been put off."""

        def choose(b: Builder, options: Value) -> Value:
            self._followed(b, site, options)
            if site.is_in_order:
                b.give_if(~get(shuffled) if shuffled else as_value(True), 0)
            is_die = site.kind.family == "face"
            repeats = None if is_die or type.items.is_compound else _repeats(b, options)
            return self.evenly(b, options.length, repeats)

        chosen = define(self._library, "chance", [Local("options", type)], INT, choose)

        def note(b: Builder, options: Value) -> Value:
            place = b.call(chosen, options)
            identity = b.let(codec.identity(b, options, place), "identity")
            watching.note_outcome(b, as_value(0), identity, True)
            return place

        is_noted = self.goal.keeps_histories and site.is_open
        taken = [Local("options", type)]
        return define(self._library, "open chance", taken, INT, note) if is_noted else chosen


def _repeats(b: Builder, options: Value) -> Value:
    repeats = b.new_list(BOOL, options.length, "repeats")
    with b.counting(options.length) as place:
        b.push(repeats, (place > 0) & options.item(place).same(options.item(place - 1)))
    return repeats


def _clock(b: Builder, simulated: Value) -> Value:
    with aside(b, is_following()):
        b.give(follow(b, CLOCK, simulated))
    return simulated
