"""What takes the place of a roll, a draw, a shuffle or a look at the clock."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from moviesdsl.engine.core import stepping
from moviesdsl.engine.core.form import Function, Local, Value, apply, as_value, blank, get, select
from moviesdsl.engine.core.module import ChanceSite
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import BY_LUCK, CHANCE, CLOCK, SHUFFLE
from moviesdsl.engine.core.types import INT, Type, map_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase
from moviesdsl.engine.lower.stepping import codec, pins, tree, watching
from moviesdsl.engine.lower.stepping.modes import (
    IN_TREE,
    PAUSES_AT_CHANCE,
    RERUNNING,
    THINKING,
    Counter,
    aside,
    by_dice,
    is_imagined,
    is_in,
)
from moviesdsl.engine.lower.stepping.stops import Stops


class Outcomes:
    def __init__(self, library: Library, stops: Stops, topic: Callable[[ChanceSite], int]) -> None:
        self._library, self._stops, self._topic = library, stops, topic
        self.chance, self._weighed = cache(self._chance), cache(self._stop_for)
        self._evenly = define(library, "evenly", [Local("count", INT)], INT, self._stop_evenly)
        self.pick = define(library, "pick", [Local("count", INT)], INT, self._pick)
        self.clock = define(library, "clock", [Local("simulated", INT)], INT, _clock)

    def _chance(self, site: ChanceSite, type: Type) -> Function:
        def note(b: Builder, key: Value, options: Value, place: Value) -> None:
            if self._stops.is_watched:
                watching.note_outcome(
                    b, key, b.let(codec.identity(b, options, place)), site.is_open
                )

        def write(b: Builder, options: Value) -> Value:
            key = b.let(0, "key")
            with aside(b, watching.is_following()):
                b.assign(key, watching.next_key(b, as_value(self._topic(site)), as_value(0)))
                self._stops.arrive_if(b, key)
            with aside(b, is_imagined()):
                with b.when(is_in(THINKING)), b.when(get(PAUSES_AT_CHANCE)):
                    self._stops.stop(b, CHANCE)
                b.give(_imagined(b, site, options))
            with aside(b, is_in(RERUNNING)):
                place = pins.outcome(b, key, options, pins.FIRST if site.is_in_order else pins.ANY)
                note(b, key, options, place)
                self._stops.arrive_if(b, -key)
                b.give(place)
            # The shuffle has settled which card of a pile in order comes next.
            place = as_value(0) if site.is_in_order else b.call(self._weighed(type), options)
            with aside(b, watching.is_following()):
                note(b, key, options, place)
            return place

        return define(self._library, "chance", [Local("options", type)], INT, write)

    def _pick(self, b: Builder, count: Value) -> Value:
        with aside(b, is_imagined()):
            tree.lose_track(b)
            b.give(by_dice(b, count))
        with aside(b, watching.is_following()):
            # Only that there was one: a guess at a shuffle is made by pinning the draws from it.
            watching.record(b, as_value(SHUFFLE), watching.NO_ONE, blank(codec.NUMBERS))
        with aside(b, is_in(RERUNNING)):
            key = watching.next_key(b, as_value(SHUFFLE), as_value(0))
            b.give(pins.number_below(b, key, count))
        return b.call(self._evenly, count)

    def _stop(self, b: Builder, count: Value, places: Value, weights: Value) -> Value:
        place = self._stops.stop(b, CHANCE, places, weights)
        return select(place.same(BY_LUCK), apply(Op.SCALE, get(stepping.LUCK), count), place)

    def _stop_evenly(self, b: Builder, count: Value) -> Value:
        places, weights = b.new_list(INT, count, "places"), b.new_list(INT, count, "weights")
        with b.counting(count) as place:
            b.push(places, place)
            b.push(weights, 1)
        b.set(stepping.OUTCOME, place := b.let(self._stop(b, count, places, weights), "place"))
        return place

    def _stop_for(self, type: Type) -> Function:
        """Options that cannot be told apart are one outcome, which is the first of their places."""

        def write(b: Builder, options: Value) -> Value:
            if type.items.is_compound:
                return b.call(self._evenly, options.length)
            firsts, copies = (lists.new_map(b, map_of(type.items, INT)) for _ in range(2))
            with b.counting(options.length) as place:
                option = b.let(options.item(place), "option")
                is_new = b.let(~apply(Op.HAS_KEY, firsts, option), "is_new")
                with b.when(is_new):
                    b.do(Op.PUT_ENTRY, firsts, option, place)
                so_far = select(is_new, 0, apply(Op.ENTRY, copies, option))
                b.do(Op.PUT_ENTRY, copies, option, so_far + 1)
            place = b.let(self._stop(b, options.length, firsts.values(), copies.values()), "place")
            b.set(stepping.OUTCOME, lists.place_of(b, b.let(options.item(place)), options) - 1)
            return place

        return define(self._library, "outcomes", [Local("options", type)], INT, write)


def _imagined(b: Builder, site: ChanceSite, options: Value) -> Value:
    increase(b, Counter.SPENT, 1)
    place = as_value(0) if site.is_in_order else by_dice(b, options.length)
    with b.when(is_in(IN_TREE)):
        if site.face_down or site.is_veiled:
            tree.lose_track(b)
        else:
            tree.pass_outcome(b, codec.identity(b, options, place))
    return place


def _clock(b: Builder, simulated: Value) -> Value:
    """A real table's time is pinned."""
    with aside(b, is_in(RERUNNING)):
        key = watching.next_key(b, as_value(CLOCK), as_value(0))
        with b.when(pins.is_pinned(b, key)):
            b.give(codec.next_number(b))
    return simulated
