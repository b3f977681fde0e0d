"""Finds how the events that a seat did not witness must have gone, for it to have seen what it did.

An outcome can pass through any number of locals and rules before it shows, if it ever does. So it
is not followed. The turn is played again at random, and then changed until it looks the same. Where
it shows a 3 and the seat saw a 5, an event that gave 3 is made to give 5, as the fuzzer Redqueen
would do. What that does not mend is left to hill climbing.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from moviesdsl.engine.core.stepping import FLAT, SECRET_NUMBER, WORLD, is_card
from moviesdsl.engine.machine.positions import Position
from moviesdsl.engine.machine.primitives import mix, text_hash
from moviesdsl.players.knowledge.scripts import Numbers, Pins, Rerun, seen_by

WORLD_KEY = mix(mix(WORLD, 0), 0)
_TRIES, _ENOUGH = 20, 4  # if so many of these match, samples are just thrown away until one does
_TRIES_FOR_LUCK = 256
_MOST_GUESSES = 8  # where several would do, so that the seat is not sure of the wrong one
_PATIENCE = 300  # trials that bring no gain
_EFFORT, _LITTLE_EFFORT = 400, 15  # turns played again in Python; more, where that is quicker
_MOST_DICE, _SHARE_IF_UNNOTICED = 30, 0.4
_NUMBERS_READ, _MOST_SECRET_NUMBERS = 101, 200
_MOST_MENDS = 40  # to try, for one way that the turn went


class _Trial(NamedTuple):
    events: Pins
    sights: dict[int, int]
    likeness: int
    is_same: bool


class Guesser:
    def __init__(self, position: Position, rerun: Rerun, random: Random, is_patient: bool) -> None:
        assert position.turn_start
        self._position, self._start = position, position.turn_start
        self._rerun, self._random = rerun, random
        self._effort_left = (_EFFORT if is_patient else _LITTLE_EFFORT) * position.speed
        self.closest = Pins()  # the best that was found, if none would do

    def guesses(self) -> list[Pins]:
        """Gives ways to pin the turn so that luck soon does the rest; none if it finds none."""
        if self._matches({}) >= _ENOUGH:
            return [{}]
        seat = self._rerun.seat
        self._watched = self._start.watched_by(seat)
        self._wanted = _with_numbers(seen_by(self._position.as_watched_by(seat), seat).sights)
        found: list[Pins] = []
        while len(found) < _MOST_GUESSES and (self._effort_left > 0 or not found):
            if (guess := self._guess()) is None:
                break
            guess.pop(WORLD_KEY, None)
            # A card is often pinned to one of several places in a hand, which comes to the same.
            if len(found) == 1 and sorted(guess.values()) == sorted(found[0].values()):
                break
            found.append(guess)
        return found

    def _seed(self) -> int:
        return self._random.getrandbits(48)

    def _spend(self, tries: int) -> None:
        """Natively, a call costs as much as many tries."""
        self._effort_left -= tries + self._position.speed // 10

    def _matches(self, pins: Pins) -> int:
        self._spend(_TRIES)
        return replace(self._rerun, guesses=[pins]).matches(self._start, self._seed(), _TRIES)

    def _trial(self, pins: Pins, tries: int = 0) -> _Trial | None:
        """With `tries`, only a turn that looks the very same will do."""
        tries = tries and max(1, min(tries, self._effort_left // 4))
        self._spend(tries or 1)
        rerun = replace(self._rerun, history=self._rerun.history if tries else 0, guesses=[pins])
        if not (position := rerun.once(self._watched, self._seed(), tries or 1)):
            return None
        seen = seen_by(position, rerun.seat)
        sights = _with_numbers(seen.sights)
        likeness = len(self._wanted.items() & sights.items())
        return _Trial(seen.unknown, sights, likeness, seen.history == self._rerun.history)

    # ---- Finding one way

    def _guess(self) -> Pins | None:
        trials = (self._trial({}) for _ in range(_TRIES))
        if not (best := next(filter(None, trials), None) or self._trial({}, _TRIES_FOR_LUCK)):
            return None
        self._useful, self._idle, stale = set[int](), set(_keys_of_secret_numbers()), 0
        while not best.is_same:
            found = (
                None
                if stale or self._effort_left <= 0
                else self._mended(best) or self._by_luck(best)
            )
            has_choices = best.events.keys() - {WORLD_KEY} - self._idle
            if not found and (stale > _PATIENCE or self._effort_left <= 0 or not has_choices):
                self.closest = {key: best.events[key] for key in self._telling(best)}
                return None
            found = found or self._changed(best)
            stale = 0 if found and found.likeness > best.likeness else stale + 1
            best = found if found and (found.is_same or found.likeness >= best.likeness) else best
        return self._fewest(best)

    def _mended(self, best: _Trial) -> _Trial | None:
        pairs = ((best.sights.get(key, wanted), wanted) for key, wanted in self._wanted.items())
        wrong = [*dict.fromkeys(pair for pair in pairs if pair[0] != pair[1])]
        for events in islice(_mends(best.events, wrong), _MOST_MENDS):
            if (trial := self._trial(events)) and trial.likeness > best.likeness:
                return trial
        return None

    def _by_luck(self, best: _Trial) -> _Trial | None:
        pins = {key: best.events[key] for key in self._telling(best)}
        return self._trial(pins, _TRIES_FOR_LUCK) or (
            self._trial({}, _TRIES_FOR_LUCK) if pins else None
        )

    def _changed(self, best: _Trial) -> _Trial | None:
        """Swaps one event's card for another's, or else leaves one event to luck."""
        events = dict(best.events)
        key = self._random.choice([key for key in events if key not in self._idle])
        others = [
            it for it, numbers in events.items() if _is_a_card(numbers) and numbers != events[key]
        ]
        if _is_a_card(events[key]) and others and self._random.random() < 0.7:
            other = self._random.choice(others)
            events[key], events[other] = events[other], events[key]
        else:
            del events[key]
        trial = self._trial(events)
        if trial and trial.likeness > best.likeness:
            self._useful.add(key)
        elif trial and trial.sights == best.sights and key not in self._useful:
            # A card that changes nothing in one swap seldom does in another.
            self._idle |= (
                {key} if _is_a_card(best.events[key]) and trial.events != best.events else set()
            )
        elif trial:
            self._useful.add(key)
        return trial

    # ---- Keeping no more of it than is needed

    def _telling(self, trial: _Trial) -> list[int]:
        """Finds the events that may have a part in what the seat saw."""
        seen = {number for key, number in self._wanted.items() if trial.sights.get(key) == number}
        return [
            key
            for key, numbers in trial.events.items()
            if key in self._useful or (key != WORLD_KEY and numbers and numbers[-1] in seen)
        ]

    def _fewest(self, trial: _Trial) -> Pins:
        pins = {
            key: trial.events[key]
            for key in [*self._telling(trial), WORLD_KEY]
            if key in trial.events
        }
        if WORLD_KEY in pins and self._matches(in_any := _without(pins, WORLD_KEY)) >= _ENOUGH:
            pins = in_any
        if not (matches := self._matches(pins)) and not self._trial(pins, _TRIES_FOR_LUCK):
            pins, matches = dict(trial.events), self._matches(trial.events)
        # First those that make no difference, so that none is kept only because luck ran short.
        for least in (matches * 0.7, max(_ENOUGH, matches / 4)):
            for key in [key for key in pins if key != WORLD_KEY]:
                if (
                    matches
                    and self._effort_left > 0
                    and self._matches(fewer := _without(pins, key)) >= least
                ):
                    pins = fewer
        return pins


def unnoticed_left_to_luck(start: Position, rerun: Rerun, dice: list[int], seed: int) -> Rerun:
    """Frees each die that could often have fallen otherwise, for all that the seat can tell."""
    least = max(_ENOUGH, rerun.matches(start, seed, _TRIES) * _SHARE_IF_UNNOTICED) if dice else 0
    for key in reversed(dice[-_MOST_DICE:]):
        freer = replace(rerun, known=_without(rerun.known, key))
        rerun = freer if freer.matches(start, seed := mix(seed, 0), _TRIES) >= least else rerun
    return rerun


@cache
def _keys_of_secret_numbers() -> list[int]:
    """Luck cannot change these: one that is not pinned is as its world has it."""
    return [mix(mix(SECRET_NUMBER, 0), count) for count in range(_MOST_SECRET_NUMBERS)]


@cache
def _numbers_as_words() -> dict[int, int]:
    return {text_hash(str(number)): number for number in range(_NUMBERS_READ)}


def _with_numbers(sights: dict[int, int]) -> dict[int, int]:
    """Reads the numbers among the words that were heard, as any may be how a die fell."""
    numbers = _numbers_as_words()
    return sights | {key: numbers[it] for key, it in sights.items() if it in numbers}


def _without(pins: Pins, key: int) -> Pins:
    return {it: numbers for it, numbers in pins.items() if it != key}


def _changeable(numbers: Numbers) -> Numbers:
    return numbers if len(numbers) == 1 else numbers[1:] if numbers[:1] == (FLAT,) else ()


def _is_a_card(numbers: Numbers) -> bool:
    return len(numbers) == 1 and is_card(numbers[0])


def _mends(events: Pins, wrong: list[tuple[int, int]]) -> Iterator[Pins]:
    """Gives the events with a number that was shown changed for the one that should have been."""
    cards = [(shown, wanted) for shown, wanted in wrong if is_card(shown) and is_card(wanted)]
    if cards:
        yield _with_cards_swapped(events, cards)
    for shown, wanted in wrong:
        holding = [
            key for key, it in events.items() if shown in _changeable(it) and key != WORLD_KEY
        ]
        if holding[1:] and (shown, wanted) in cards:
            yield _with_cards_swapped(events, [(shown, wanted)])
        for key in holding:
            numbers = events[key]
            place = numbers.index(shown, len(numbers) > 1)
            mended = events | {key: (*numbers[:place], wanted, *numbers[place + 1 :])}
            if not (
                is_card(wanted) and (others := [it for it in events if events[it] == (wanted,)])
            ):
                yield mended
                continue
            yield from (mended | {other: (shown,)} for other in others if other != key)


def _with_cards_swapped(events: Pins, pairs: list[tuple[int, int]]) -> Pins:
    names: dict[int, int] = {}
    for shown, wanted in pairs:
        if shown not in names and wanted not in names.values():
            names[shown] = wanted
    # Each card that has lost its name takes one that has come free.
    spare = [shown for shown in names if shown not in names.values()]
    names |= zip([wanted for wanted in names.values() if wanted not in names], spare, strict=True)
    return {key: tuple(names.get(it, it) for it in numbers) for key, numbers in events.items()}
