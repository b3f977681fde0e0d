"""Positions that a seat cannot tell from a given one.

A rule's locals cannot be dealt again where they stand, as they may have been worked out from a
secret. So a sample starts from the pause before its turn, where there are none. It lays out the
secrets afresh, plays the turn again, and is kept only if the seat's history comes out the same.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, takewhile
from random import Random

from moviesdsl.engine.core.module import Module
from moviesdsl.engine.core.stepping import ARRIVED, NO_FURTHER, OVER
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.positions import Position
from moviesdsl.engine.machine.primitives import mix
from moviesdsl.players.knowledge.beliefs import (
    MOST_WORLDS,
    Belief,
    Layout,
    Samples,
    contents,
    rough_belief,
    spots_of,
    unseen_in,
)
from moviesdsl.players.knowledge.guessing import Guesser, unnoticed_left_to_luck
from moviesdsl.players.knowledge.scripts import Pins, Rerun, seen_by

_TRIES = 256
_TRIES_FOR_A_PARTICLE, _TRIES_FOR_ONE = 32, 8_192
# Samples in a row that must add nothing. Most secret answers are taken to be `bot`'s, so need more.
_STEADY, _STEADY_WITH_SECRET_ANSWERS, _STEADY_FOR_EACH_CARD = 14, 32, 3
_MOST_SAMPLES, _MOST_SAMPLES_IN_PYTHON = 400, 64
_FRESH_STARTS, _TURNS_FOR_FRESH_STARTS = 24, 120


class Knowledge:
    """What one seat knows of a position that is followed. Seat 0 is an onlooker."""

    def __init__(
        self,
        module: Module,
        position: Position,
        seat: int,
        belief: Belief | None = None,
        attempt: int = 0,
    ) -> None:
        """`belief` is for the start of its turn, in place of the one that the turns before give."""
        assert position.turn_start
        self._module, self._position, self._seat = module, position, seat
        self._start, self.seen = position.turn_start, seen_by(position, seat)
        self._belief = belief or belief_at(module, position.turn_start, seat)
        self._random = Random(mix(self.seen.history, attempt))
        self._attempt = attempt

    @cached_property
    def _only(self) -> Position | None:
        """The position, if the seat is sure of all of it. It may be wrong, so this is a sample."""
        seen, belief = self.seen, self._belief
        if seen.unknown or not belief.is_certain:
            return None
        if not belief.worlds:
            return self._position
        return Rerun(self._seat, seen.event, seen.history, belief.worlds, seen.known, [{}]).once(
            self._start, 0
        )

    @cached_property
    def _matching(self) -> Rerun:
        """If its history cannot be matched, it has none, and comes only as near as it can."""
        seen, worlds = self.seen, self._belief.worlds
        return (
            Rerun(self._seat, seen.event, seen.history, worlds, seen.known, [{}])
            if self._only
            else self._solved()
        )

    @cached_property
    def _samples(self) -> tuple[Position, Rerun]:
        rerun, dice = (
            self._matching,
            self.seen.dice if self._seat and self._matching.history else [],
        )
        rerun = unnoticed_left_to_luck(self._start, rerun, dice, self._random.getrandbits(48))
        only = self._only if rerun is self._matching else None
        return (only, Rerun(self._seat)) if only else (self._start, rerun)

    @property
    def root(self) -> Position:
        """The position that `rerun` is to be given to."""
        return self._samples[0]

    @property
    def rerun(self) -> Rerun:
        return self._samples[1]

    @property
    def as_it_is(self) -> tuple[Position, Rerun]:
        """Stands for `root` and `rerun`, in a game that is known to hide nothing."""
        return self._position, Rerun(self._seat)

    def sample(self, seed: int) -> Position | None:
        """Gives one that is stopped before the event in hand."""
        if self.root is self._position:
            return self._position.clone()
        rerun = replace(self._matching if self.root is self._only else self.rerun, is_for_all=True)
        return rerun.once(self._start, seed, _TRIES_FOR_ONE) if rerun.history else None

    @property
    def is_from_few(self) -> bool:
        """Whether samples rest on a few particles or guesses, which may be lopsided."""
        return self._belief.has_particles or len(self.rerun.guesses) > 1

    def witness(self, keys: list[int]) -> None:
        """Takes the seat to know how these events went, whether or not that has shown yet."""
        for key in self.seen.unknown.keys() & keys:
            self.seen.known[key] = self.seen.unknown.pop(key)

    def _solved(self) -> Rerun:
        seen, belief = self.seen, self._belief
        if seen.event == NO_FURTHER:
            return Rerun(self._seat, seen.event, 0, belief.worlds, {}, [{}])
        closest = Pins()
        for each in self._beliefs_to_try():
            rerun = Rerun(
                self._seat,
                seen.event,
                seen.history,
                each.worlds,
                seen.known,
                may_mend=belief.is_sparse,
            )
            guesser = Guesser(self._position, rerun, self._random, is_patient=not self._attempt)
            if guesses := guesser.guesses():
                return replace(rerun, guesses=guesses)
            closest = guesser.closest
        return replace(rerun, history=0, guesses=[closest])

    def _beliefs_to_try(self) -> Iterator[Belief]:
        """The last forgets where any card lay, for a seat that turns out to have been wrong."""
        shown = self._belief.given(contents(self._position, self._seat))
        both = [self._belief, shown] if shown.layouts != self._belief.layouts else [self._belief]
        # To keep only those of a few particles that were right would settle every other secret too.
        yield from reversed(both) if self._belief.is_sparse else both
        if self._belief.places_any_card and not (self._belief.is_rough or self._attempt):
            yield rough_belief(shown.spots, unseen_in(self._start, self._seat), shown.layouts)

    def belief_after(self) -> Belief | None:
        """Gives the belief as things now stand, or None if the turn cannot be matched."""
        if not self.seen.is_touched:
            return self._belief
        spots, real = self._belief.spots, unseen_in(self._position, self._seat)
        if all(held is None for held in real):
            return Belief(spots, [real], [])
        if self._only:
            return Belief(spots, [unseen_in(self._only, self._seat)], [])
        # A value that most samples agree on may still be wrong, and none can be dealt again.
        has_particles = any(
            held is not None and not it.card_type for it, held in zip(spots, real, strict=True)
        )
        fewest, samples = MOST_WORLDS if has_particles else len(self._matching.worlds), None
        steady = (
            _STEADY_WITH_SECRET_ANSWERS if self._module.stepping().has_secret_questions else _STEADY
        )
        for layout in self.layouts() if self._matching.history else ():
            if samples is None:
                samples = Samples(spots, layout)
                continue
            samples.add(layout)
            if len(samples) >= fewest and samples.unchanged >= max(
                steady, samples.cards_in_doubt * _STEADY_FOR_EACH_CARD
            ):
                break
        return samples.belief() if samples else None

    def layouts(self) -> Iterator[Layout]:
        """Samples how the secrets lie now. The worlds take turns, so none is lost by bad luck."""
        rerun, most = (
            self._matching,
            _MOST_SAMPLES if self._start.speed > 1 else _MOST_SAMPLES_IN_PYTHON,
        )
        waiting = deque([[world] for world in rerun.worlds] or [[]])
        for _ in range(most):
            worlds = waiting.popleft()
            tries = (_TRIES_FOR_A_PARTICLE if waiting else _TRIES) // (
                1 if self._start.speed > 1 else 4
            )
            if sample := replace(rerun, worlds=worlds).once(
                self._start, self._random.getrandbits(48), tries
            ):
                waiting.append(worlds)
                yield unseen_in(sample, self._seat)
            elif not waiting:
                return


def belief_at(module: Module, pause: Position, seat: int) -> Belief:
    """It is carried from each turn to the next, and kept."""
    for each in reversed([*takewhile(lambda it: seat not in it.beliefs, pause.and_earlier())]):
        each.beliefs[seat] = _carried_to(module, each, seat)
    belief: Belief = pause.beliefs[seat]
    return belief


def _carried_to(module: Module, pause: Position, seat: int) -> Belief:
    if not pause.turn_start:
        real = unseen_in(pause, seat)
        spots = spots_of(module.stepping().hidden, len(pause.scores), module.rows * module.columns)
        return Belief(spots, [[None] * len(real)], [])
    earlier: Belief = pause.turn_start.beliefs[seat]
    if not earlier.spots:
        return earlier
    knowledge = Knowledge(module, pause, seat)
    if belief := knowledge.belief_after() or _afresh(module, pause, seat):
        return belief
    samples = [*islice(knowledge.layouts(), MOST_WORLDS)]
    return rough_belief(earlier.spots, unseen_in(pause, seat), samples or earlier.layouts)


def _afresh(module: Module, pause: Position, seat: int) -> Belief | None:
    """Goes through the turns before with other luck, as all the samples may have been wrong."""
    assert pause.turn_start
    since, start = [pause], pause.turn_start
    while (
        start.turn_start
        and not start.beliefs[seat].is_rough
        and len(since) <= _TURNS_FOR_FRESH_STARTS
    ):
        since.append(start)
        start = start.turn_start
    turns_left, first = _TURNS_FOR_FRESH_STARTS, start.beliefs[seat]
    for attempt in range(1, _FRESH_STARTS + 1) if since[1:] else ():
        belief: Belief | None = first
        for each in reversed(since):
            turns_left -= 1
            if not (belief := Knowledge(module, each, seat, belief, attempt).belief_after()):
                break
        if belief or turns_left <= 0:
            return belief
    return None


def known_cards(module: Module, position: Position, seat: int) -> Iterator[tuple[Field, int, int]]:
    """Finds those that a seat knows to be in secrets that it cannot see.

    Each is a field, the place of one of its holders, and the card's place among its kind.
    """
    if not position.turn_start:
        return
    is_open = position.mover >= OVER and not module.stepping().has_secret_questions
    if is_open or position.mover == seat:
        knowledge, kept = Knowledge(module, position, seat), position.turn_start.beliefs
        if (key := (seat, knowledge.seen.history, knowledge.seen.event)) not in kept:
            kept[key] = knowledge.belief_after()
        belief = kept[key]
    else:  # a sample must come to the event in hand, and which that is may be a secret
        belief = belief_at(module, position.turn_start, seat)
    if not belief:
        return
    unseen = unseen_in(position, seat)
    for spot, field in enumerate(belief.spots):
        if field.seen_by and field.card_type and unseen[spot] is not None:
            first = module.stepping().first_card(field.card_type)
            holder = spot - belief.spots.index(field)
            yield from (
                (field, holder, card - first) for card in belief.known_cards(spot).elements()
            )


def resample(module: Module, position: Position, seat: int, seed: int) -> Position:
    """Gives a position that the seat cannot tell from this one, with the same mover.

    Raises LookupError if it finds none.
    """
    if not position.turn_start:
        return position.clone()
    if not (sample := Knowledge(module, position, seat).sample(seed)):
        raise LookupError("No other way for this turn to have gone was found.")
    if sample.mover == ARRIVED:
        sample.go_on()
        sample.last_answers = {seat: position.last_answer(seat)}
        for action in position.answer_so_far() if position.mover == seat else ():
            sample.apply(action)
    return sample
