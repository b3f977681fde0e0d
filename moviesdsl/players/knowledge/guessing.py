"""Finds how the events that a seat did not witness must have gone, for it to have seen what it did.

An outcome can pass through any number of locals and rules before it shows, if it ever does. So it
is not followed. The turn is played again at random, and whatever makes it look more as it did to
the seat is kept. That is hill climbing, with delta debugging to keep no more than is needed.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

from moviesdsl.engine.core.stepping import WORLD
from moviesdsl.engine.machine.positions import Position
from moviesdsl.engine.machine.primitives import mix
from moviesdsl.players.knowledge.scripts import Pins, Rerun, seen_by

WORLD_KEY = mix(mix(WORLD, 0), 0)
_EASY_TRIES = 6  # if so few find a match, samples are simply thrown away until one does
_MOST_GUESSES = 8  # where several would do, so that the seat is not sure of the wrong one
_PATIENCE, _MOST_TRIALS = 600, 6_000  # natively; the first is for trials that bring no gain
_SLOWER_IN_PYTHON = 4
_TRIES_FOR_A_WORLD = 4


class Guesser:
    def __init__(self, position: Position, rerun: Rerun, random: Random) -> None:
        assert position.turn_start
        self._position, self._start = position, position.turn_start
        self._rerun, self._random = rerun, random
        self._trials_left = _MOST_TRIALS // (_SLOWER_IN_PYTHON if position.speed == 1 else 1)
        self.closest = Pins()  # the best that was found, if none would do

    def guesses(self) -> list[Pins]:
        """Gives ways to pin the turn so that luck soon does the rest; none if it finds none."""
        if self._is_easy({}):
            return [{}]
        seat = self._rerun.seat
        self._watched = self._start.watched_by(seat)
        self._wanted = set(seen_by(self._position.as_watched_by(seat), seat).sights)
        found: list[Pins] = []
        while len(found) < _MOST_GUESSES and (guess := self._climb()) is not None:
            guess.pop(WORLD_KEY, None)
            # A card is often pinned to one of several places in a hand, which comes to the same.
            if found and sorted(guess.values()) == sorted(found[0].values()) and not found[1:]:
                break
            found.append(guess)
        return found

    def _seed(self) -> int:
        return self._random.getrandbits(48)

    def _matches(self, pins: Pins, tries: int) -> bool:
        self._trials_left -= 1
        return bool(replace(self._rerun, guesses=[pins]).once(self._start, self._seed(), tries))

    def _is_easy(self, pins: Pins) -> bool:
        return self._matches(pins, _EASY_TRIES) and self._matches(pins, _EASY_TRIES)

    def _trial(self, pins: Pins) -> tuple[int, Pins, bool]:
        """Gives how alike it looked, how the events went, and whether it was the very same."""
        self._trials_left -= 1
        rerun = replace(self._rerun, history=0, guesses=[pins])
        if not (position := rerun.once(self._watched, self._seed())):
            return -1, pins, False
        seen = seen_by(position, rerun.seat)
        likeness = len(self._wanted.intersection(seen.sights))
        return likeness, seen.unknown, seen.history == self._rerun.history

    def _climb(self) -> Pins | None:
        pins, best, stale = Pins(), -1, 0
        while stale < _PATIENCE and self._trials_left > 0:
            likeness, events, is_same = self._trial(self._changed(pins) if stale % 2 else pins)
            if is_same:
                return _fewest(events, [*events], self._is_easy)
            stale += 1
            if likeness >= 0 and events.keys() <= {WORLD_KEY}:
                return self._by_worlds_alone()
            if likeness > best:
                best, stale = likeness, 0
                new = [key for key in events if pins.get(key) != events[key]]
                self.closest = pins = _fewest(events, new, self._is_as_good(best))
        return None

    def _by_worlds_alone(self) -> Pins | None:
        tries = len(self._rerun.worlds) * _TRIES_FOR_A_WORLD
        return {} if tries and self._matches({}, tries) else None

    def _is_as_good(self, best: int) -> Callable[[Pins], bool]:
        return lambda pins: self._trial(pins)[0] >= best and self._trial(pins)[0] >= best

    def _changed(self, pins: Pins) -> Pins:
        """Swaps two, as the right cards may have come in the wrong order; or else frees one."""
        keys = [key for key in pins if key != WORLD_KEY]
        if len(keys) > 1 and self._random.random() < 0.75:
            one, other = self._random.sample(keys, 2)
            return pins | {one: pins[other], other: pins[one]}
        freed = self._random.choice([*pins]) if pins else None
        return {key: numbers for key, numbers in pins.items() if key != freed}


def _fewest(pins: Pins, keys: list[int], will_do: Callable[[Pins], bool]) -> Pins:
    """Frees as many of these keys as it can, by halves."""
    waiting = [keys]
    while waiting:
        freed = set(some := waiting.pop())
        if will_do(fewer := {key: it for key, it in pins.items() if key not in freed}):
            pins = fewer
        elif len(some) > 1:
            waiting += [some[: len(some) // 2], some[len(some) // 2 :]]
    return pins
