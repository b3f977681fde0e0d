"""What a position is worth by the network, and so which answer is best.

A position is judged just after an answer, at the next throw or question, as that seat sees it.
"""

from __future__ import annotations

from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import Function, Local, Operand, Value, apply, get, select
from moviesdsl.engine.core.network import LEAST_GAIN, POINT, Parts, Room
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import CHANCE, OVER, WHOLE_REWARD
from moviesdsl.engine.core.types import BOOL, INT, NONE
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, recall, remember
from moviesdsl.engine.lower.numbers import greater, lesser
from moviesdsl.engine.lower.ranking import share_of_win, side_scores
from moviesdsl.engine.lower.seating import sides_among
from moviesdsl.engine.lower.stepping.codec import NUMBERS
from moviesdsl.engine.lower.stepping.modes import (
    HORIZON,
    MODE,
    ON_TRIAL,
    PAUSES_AT_CHANCE,
    SEED,
    THINKING,
    Counter,
    reseed,
)
from moviesdsl.engine.lower.stepping.rollouts import Rollouts
from moviesdsl.engine.lower.stepping.stops import Stops

WORST = -(2**42)
_WIDEST_SCORE = 2**30
_COST_OF_JUDGING, _SIGHTS_PER_COST = 8, 16


def numbers(*names: str) -> list[Local]:
    return [Local(name, INT) for name in names]


def is_alone(b: Builder) -> Value:
    return sides_among(b, get(layout.ALL_SEATS)).same(1)


def value_to(seat: Value, among: Room = Room.VALUES) -> Value:
    return recall(seat + among.value)


def _in_points(b: Builder, score: Value) -> Value:
    return lesser(b, greater(b, score, -_WIDEST_SCORE), _WIDEST_SCORE) * POINT


def parts(library: Library, stops: Stops, rollouts: Rollouts) -> Parts:
    def go(b: Builder, way: Value, on_trial: Value, seed: Value, pauses: Value) -> None:
        for field, value in (
            (MODE, THINKING),
            (SEED, seed),
            (ON_TRIAL, on_trial),
            (HORIZON, recall(Room.LAST_TURN)),
            (PAUSES_AT_CHANCE, pauses),
            (stepping.ACTION, way),
        ):
            b.set(field, value)
        reseed(b, seed)
        b.call(stops.resume)

    def scores(b: Builder) -> Value:
        return side_scores(b, b.call(rollouts.scores))

    def seen_scores(b: Builder, seat: Value) -> Value:
        return b.let(apply(Op.CALL_AS, apply(Op.ONLY, seat), detail=rollouts.scores))

    def secrets_seen(b: Builder, seat: Value) -> Value:
        count = b.let(0, "count")
        for field in library.fields.values():
            if field.seen_by:
                with b.each_holder(field) as holder:
                    is_seen = apply(Op.OVERLAP, get(field.seen_by, *holder), apply(Op.ONLY, seat))
                    b.assign(count, count + select(is_seen, 1, 0))
        return count

    def outcome(b: Builder) -> None:
        final = b.let(scores(b), "scores")
        winners = rollouts.winners(b, final)
        with b.each(get(layout.ALL_SEATS)) as player:
            share = b.let(share_of_win(b, player, winners, WHOLE_REWARD), "share")
            worth = select(is_alone(b), _in_points(b, final.item(0)), share)
            remember(b, get(layout.SEAT, player) + Room.VALUES.value, worth)

    return Parts(
        rollouts.find,
        rollouts.begin,
        define(
            library, "go", [*numbers("way", "on_trial", "seed"), Local("pauses", BOOL)], NONE, go
        ),
        define(library, "outcome", [], NONE, outcome),
        define(library, "side scores", [], NUMBERS, scores),
        define(library, "seen scores", numbers("seat"), NUMBERS, seen_scores),
        define(library, "secrets seen", numbers("seat"), INT, secrets_seen),
    )


class Judging:
    def __init__(self, library: Library, parts: Parts, observe: Function) -> None:
        self.parts, self.observe = parts, observe
        self.judge = define(library, "judge", numbers("viewer"), NONE, self._judge)
        self.choose = define(library, "choose", numbers("seed", "seat", "ways"), INT, self._choose)

    def answer(self, b: Builder, way: Operand, seed: Value, on_trial: Operand = 0) -> None:
        """Plays on to the next throw or question."""
        b.call(self.parts.go, way, on_trial, seed, True)

    def throw(self, b: Builder, seed: Value) -> None:
        """Plays on to the next question, if it is at a throw."""
        with b.when(get(stepping.MOVER).same(CHANCE)):
            b.call(self.parts.go, 0, 0, seed, False)

    def list_ways(self, b: Builder, seed: Value) -> Value:
        """Counts the answers to the question in hand."""
        self.answer(b, 0, seed)
        return b.let(get(stepping.ACTIONS).length, "ways")

    def score(self, b: Builder) -> Value:
        """Gives the score so far, for a side that plays alone."""
        score = b.let(0, "score")
        with b.when(is_alone(b)):
            b.assign(score, _in_points(b, b.call(self.parts.scores).item(0)))
        return score

    def _judge(self, b: Builder, viewer: Value) -> None:
        """Fills in `Room.VALUES`."""
        with b.when(get(stepping.MOVER).same(OVER)):
            b.call(self.parts.outcome)
            b.give()
        sights, seats = b.call(self.observe, viewer), b.let(get(layout.ALL_SEATS).length, "seats")
        b.do(Op.JUDGE, sights)
        increase(b, Counter.SPENT, sights.length // _SIGHTS_PER_COST + _COST_OF_JUDGING)
        score = self.score(b)
        with b.counting(seats) as place:
            seat = (viewer - 1 + place) % seats + 1
            remember(b, seat + Room.VALUES.value, recall(place + Room.OUTPUTS.value) + score)

    def _choose(self, b: Builder, seed: Value, seat: Value, ways: Value) -> Value:
        """Gives the best of the ways that have been listed, and fills in `Room.BEST`.

        A RESTORE then goes back to the question. A strategy's answer stands if trying any would
        tell of a secret, as ending the game may.
        """
        keep(b, Room.STASHES.value)
        has_usual = b.let(recall(Room.HAS_USUAL) > 0, "has_usual")
        seen, best = b.call(self.parts.secrets_seen, seat), b.let(0, "best")
        top, first = b.let(WORST, "top"), b.let(select(has_usual, 0, seed % ways), "first")

        def note_values(among: Room, place: Room) -> None:
            with b.counting(get(layout.ALL_SEATS).length + 1, 1) as each:
                remember(b, each + place.value, value_to(each, among))

        with b.counting(ways) as done:
            way = b.let((first + done) % ways, "way")
            with b.when(done > 0):
                b.do(Op.RESTORE)
            self.answer(b, way, seed)
            b.call(self.judge, seat)
            is_usual = b.let(has_usual & done.same(0), "is_usual")
            with b.when(is_usual):
                note_values(Room.VALUES, Room.USUAL)
            with b.when(has_usual):
                is_told = b.call(self.parts.secrets_seen, seat) > seen
                with b.when(is_told | get(stepping.MOVER).same(OVER)):
                    note_values(Room.USUAL, Room.BEST)
                    b.give(0)
            with b.when(value_to(seat) > top):
                b.assign(best, way)
                b.assign(top, value_to(seat) + select(is_usual & ~is_alone(b), LEAST_GAIN, 0))
                note_values(Room.VALUES, Room.BEST)
        return best


def keep(b: Builder, place: Operand) -> Value:
    """Stashes the position there, as the one that a RESTORE goes back to. Gives its length."""
    length = b.let(apply(Op.STASH, place), "length")
    b.do(Op.FETCH, place)
    return length


def keep_root(b: Builder) -> None:
    """Comes first in an entry, which is called again if a rule fails."""
    with b.when(recall(Counter.TRIED).same(0)):
        keep(b, Room.ROOT.value)
    back_to_root(b)


def back_to_root(b: Builder) -> None:
    b.do(Op.FETCH, Room.ROOT.value)
