"""Tries a script's answers, and has the network judge what they lead to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import Value, get, select
from moviesdsl.engine.core.network import MOST_CANDIDATES, Room
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import CHANCE, OVER, WHOLE_REWARD, Script
from moviesdsl.engine.core.types import BOOL, INT, NONE
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, mix, recall, remember
from moviesdsl.engine.lower.numbers import greater, lesser
from moviesdsl.engine.lower.seating import team_of
from moviesdsl.engine.lower.stepping import pins, search
from moviesdsl.engine.lower.stepping.candidates import explores
from moviesdsl.engine.lower.stepping.codec import ABSENT
from moviesdsl.engine.lower.stepping.judging import (
    WORST,
    Judging,
    back_to_root,
    is_alone,
    keep,
    keep_root,
    numbers,
    value_to,
)
from moviesdsl.engine.lower.stepping.modes import Counter, by_dice, rows_in, scripted
from moviesdsl.engine.lower.stepping.rollouts import sampled_shares

_HORIZON = 200  # turns
_DEEPEST = 64
_ROOM_FOR_WAYS = MOST_CANDIDATES + 1
_LAST_STASH = Room.DECISIONS.value  # the room beyond it is free too, if a position runs over
_HASTE = (
    WHOLE_REWARD // 1_000
)  # for each answer sooner that a game is won, or later that it is lost


def _look_ahead(b: Builder) -> None:
    keep_root(b)
    remember(b, Room.LAST_TURN, get(layout.TURN) + _HORIZON)


class Sampling:
    """Plays a few answers further by the network, on the same dice. It is for games of chance."""

    def __init__(self, library: Library, judging: Judging) -> None:
        self._judging, taken = judging, numbers("seed", "sample", "ahead")
        self._try_each = define(library, "try each", taken, BOOL, self._write_try_each)
        taken = numbers("seed", "first_viewer", "ahead")
        self._play_on = define(library, "play on", taken, NONE, self._write_play_on)

    def entry(
        self, b: Builder, seed: Value, budget: Value, most: Value, ahead: Value, usual: Value
    ) -> Value:
        """Is as `Search.entry`, but plays so many answers `ahead` in place of turns."""
        _look_ahead(b)
        return search.race(b, self._try_each, seed, (budget, most, ahead, usual))

    def appraise(
        self, b: Builder, seed: Value, samples: Value, ahead: Value, allowance: Value
    ) -> Value:
        """Is as `Rollouts.roll_out`, but plays so many answers, and then gives the values."""
        judging = self._judging
        _look_ahead(b)

        def play(own: Value, sample: Value) -> Iterator[Callable[[Value], Value]]:
            back_to_root(b)
            with b.when(~b.call(judging.parts.find, own, sample).same(ABSENT)):
                judging.answer(b, 0, own, rows_in(Script.ANSWERS))
                with b.when(~get(pins.IS_ASTRAY)):
                    b.call(self._play_on, own, greater(b, scripted(Script.SEAT), 1), ahead)
                    yield lambda player: value_to(get(layout.SEAT, player))

        return sampled_shares(b, seed, samples, allowance, contextmanager(play))

    def _write_play_on(self, b: Builder, seed: Value, first_viewer: Value, ahead: Value) -> None:
        """Fills in `Room.VALUES`."""
        judging, viewer = self._judging, b.let(first_viewer, "viewer")
        with b.counting(ahead) as step:
            judging.throw(b, luck := b.let(mix(seed, step + 1), "luck"))
            b.leave_if(get(stepping.MOVER).same(OVER))
            b.assign(viewer, get(stepping.MOVER))
            way, ways = b.let(0, "way"), judging.list_ways(b, luck)
            with b.when(ways > 1):
                b.assign(way, b.call(judging.choose, luck, viewer, ways))
                b.assign(way, select(explores(b), by_dice(b, ways), way))
                b.do(Op.RESTORE)
            judging.answer(b, way, luck)
        b.call(judging.judge, viewer)

    def _write_try_each(self, b: Builder, seed: Value, sample: Value, ahead: Value) -> bool:
        judging, own, seat = self._judging, b.let(mix(seed, sample), "own"), scripted(Script.SEAT)
        increase(b, Counter.ROLLOUTS, 1)
        back_to_root(b)
        found, is_begun = b.call(judging.parts.find, own, sample), b.let(True, "is_begun")
        b.give_if(found.same(ABSENT), False)
        keep(b, Room.DECISIONS.value)
        with search.each_row(b, only_living=True) as (number, row):
            with b.when(~is_begun):
                increase(b, Counter.ROLLOUTS, 1)
                b.do(Op.FETCH, Room.DECISIONS.value)
                b.do(Op.RESTORE)
            b.assign(is_begun, False)
            judging.answer(b, 0, own, number + 1)
            b.give_if(get(pins.IS_ASTRAY), False)
            is_quick = b.let(get(stepping.MOVER).same(OVER), "is_quick")
            b.call(self._play_on, own, seat, ahead)
            haste = select(is_quick & value_to(seat).same(WHOLE_REWARD) & ~is_alone(b), _HASTE, 0)
            search.note_reward(b, row, value_to(seat) + haste)
        return True


class Deepening:
    """Alpha-beta up to the next throw, ever deeper. It is for up to two sides and no secrets."""

    def __init__(self, library: Library, judging: Judging) -> None:
        self._judging, taken = judging, numbers("viewer", "depth", "low", "high", "stash")
        self._value = define(library, "value", taken, INT, self._write_value)

    def entry(self, b: Builder, seed: Value, budget: Value, margin: Value) -> Value:
        """Gives how deep it got, and each answer's value.

        One that is more than `margin` below the best may be lower still.
        """
        _look_ahead(b)
        count, depth = b.let(rows_in(Script.ANSWERS), "count"), Counter.ROUND
        done, latest = stepping.Memory.RESULTS.value, count + stepping.Memory.RESULTS.value
        is_first = b.let(recall(Counter.TRIED).same(0), "is_first")  # or else a rule has failed
        increase(b, Counter.TRIED, 1)
        first = b.let(0, "first")
        with b.repeat(is_first & (recall(depth) < _DEEPEST)):
            remember(b, Room.ALLOWANCE, select(recall(depth) > 0, budget, -WORST))
            remember(b, Room.WAS_CUT, 0)
            top, best = b.let(WORST, "top"), b.let(first, "best")
            with b.counting(count) as turn:
                number = b.let((first + turn) % count, "number")
                back_to_root(b)
                b.do(Op.RESTORE)
                self._judging.answer(b, 0, seed, number + 1)
                window = top - margin - 1, -WORST, Room.STASHES.value
                value = b.call(self._value, scripted(Script.SEAT), recall(depth), *window)
                remember(b, latest + number, value)
                b.assign(best, select(value > top, number, best))
                b.assign(top, greater(b, top, value))
            b.leave_if(recall(Counter.SPENT) > recall(Room.ALLOWANCE))
            with b.counting(count) as number:
                remember(b, number + done, recall(latest + number))
            b.assign(first, best)
            increase(b, depth, 1)
            b.leave_if(recall(Room.WAS_CUT).same(0) | (~is_alone(b) & (top > WHOLE_REWARD)))
        found = b.new_list(INT, count + 1)
        b.push(found, recall(depth))
        with b.counting(count) as number:
            b.push(found, recall(number + done))
        return found

    def _judged(self, b: Builder, viewer: Value, stash_depth: Value) -> Value:
        b.call(self._judging.judge, viewer)
        value = b.let(value_to(scripted(Script.SEAT)), "value")
        with b.when(get(stepping.MOVER).same(OVER) & ~is_alone(b)):
            haste = (stash_depth + 1) * _HASTE
            b.assign(value, select(value.same(WHOLE_REWARD), value + haste, value))
            b.assign(value, select(value.same(0), -haste, value))
        with b.when(get(stepping.MOVER) > OVER):
            remember(b, Room.WAS_CUT, 1)
        return value

    def _write_value(
        self, b: Builder, viewer: Value, depth: Value, low: Value, high: Value, stash: Value
    ) -> Value:
        """Gives the position's value to the script's seat, or a bound outside the window."""
        judging, mover = self._judging, b.let(get(stepping.MOVER), "mover")
        is_leaf = mover.same(OVER) | mover.same(CHANCE) | depth.same(0) | (stash > _LAST_STASH)
        with b.when(is_leaf):
            b.give(self._judged(b, viewer, depth))
        b.give_if(recall(Counter.SPENT) > recall(Room.ALLOWANCE), 0)
        seed = b.let(mix(stash, depth), "seed")
        sign = b.let(select(_team(b, mover).same(_team(b, scripted(Script.SEAT))), 1, -1), "sign")
        floor, ceiling = (b.let(select(sign > 0, *it)) for it in ((low, -high), (high, -low)))
        ways, place = judging.list_ways(b, seed), b.let(stash + _ROOM_FOR_WAYS, "place")
        beyond, best = b.let(place + keep(b, place), "beyond"), b.let(WORST, "best")
        with b.counting(ways) as way:  # each at a glance, which also puts them in order
            b.do(Op.RESTORE)
            judging.answer(b, way, seed)
            glance = b.let(self._judged(b, mover, depth - 1) * sign, "glance")
            is_last = b.let(depth.same(1) | (get(stepping.MOVER) <= OVER), "is_last")
            remember(b, stash + way, select(is_last, WORST, glance))
            with b.when(is_last):
                b.assign(best, greater(b, best, glance))
                b.give_if(best >= ceiling, best * sign)
        with b.repeat(best < ceiling):
            way, top = b.let(0, "way"), b.let(WORST, "top")
            with b.counting(ways) as each:
                b.assign(way, select(recall(stash + each) > top, each, way))
                b.assign(top, greater(b, top, recall(stash + each)))
            b.leave_if(top.same(WORST))
            remember(b, stash + way, WORST)
            b.do(Op.FETCH, place)
            b.do(Op.RESTORE)
            judging.answer(b, way, seed)
            window = b.let(greater(b, floor, best) * sign), b.let(ceiling * sign)
            bounds = lesser(b, *window), greater(b, *window)
            value = b.call(self._value, mover, depth - 1, *bounds, beyond)
            b.assign(best, greater(b, best, value * sign))
        return best * sign


def _team(b: Builder, seat: Value) -> Value:
    return team_of(b, b.let(get(layout.ALL_SEATS).item(seat - 1), "player"))
