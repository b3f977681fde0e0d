"""Plays whole games by the network, and writes down each decision for it to learn from."""

from __future__ import annotations

from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import Operand, Value, get, select
from moviesdsl.engine.core.network import Part, Room
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import CHANCE, OVER, WHOLE_REWARD
from moviesdsl.engine.core.types import BOOL
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library
from moviesdsl.engine.lower.memory import increase, mix, recall, remember
from moviesdsl.engine.lower.stepping import codec
from moviesdsl.engine.lower.stepping.candidates import explores
from moviesdsl.engine.lower.stepping.judging import (
    Judging,
    back_to_root,
    keep_root,
    numbers,
    value_to,
)
from moviesdsl.engine.lower.stepping.modes import Counter, by_dice
from moviesdsl.engine.lower.stepping.rollouts import is_over, note_any_failure

_ROWS_USED, _SIGHTS_USED = Counter.ROWS_USED, Counter.SIGHTS_USED
_ROWS, _SIGHTS = Room.SIGHTS - Room.DECISIONS - 128, Room.END - Room.SIGHTS


class SelfPlay:
    def __init__(self, library: Library, judging: Judging) -> None:
        self._judging = judging
        self._play = define(library, "play one", numbers("seed"), BOOL, self._write_play)

    def entry(
        self, b: Builder, seed: Value, games: Value, budget: Value, last_turn: Value
    ) -> Value:
        """Starts no game once half its room is used, or the budget.

        Gives the games begun, those played out and those of them that the rules ended; what was
        spent; and how many numbers it has written as rows and as sights.
        """
        keep_root(b)
        note_any_failure(b)
        remember(b, Room.LAST_TURN, last_turn)
        has_room = (recall(_ROWS_USED) < _ROWS // 2) & (recall(_SIGHTS_USED) < _SIGHTS // 2)
        with b.repeat(
            (recall(Counter.TRIED) < games) & (recall(Counter.SPENT) < budget) & has_room
        ):
            increase(b, Counter.TRIED, 1)
            back_to_root(b)
            b.do(Op.RESTORE)
            with b.when(b.call(self._play, mix(seed, recall(Counter.TRIED)))):
                increase(b, Counter.ROLLOUTS, 1)
                increase(b, Counter.FINISHED, select(is_over(), 1, 0))
        told = Counter.TRIED, Counter.ROLLOUTS, Counter.FINISHED, Counter.SPENT
        return codec.written(b, *map(recall, (*told, _ROWS_USED, _SIGHTS_USED)))

    def _write_play(self, b: Builder, seed: Value) -> bool:
        """Gives no if it runs out of room."""
        judging, own = self._judging, b.let(seed, "own")
        b.call(judging.parts.go, 0, 0, own, False)
        with b.repeat(get(stepping.MOVER) > OVER):
            b.assign(own, mix(own, 1))
            seat = b.let(get(stepping.MOVER), "seat")
            best = b.call(judging.choose, own, seat, judging.list_ways(b, own))
            is_exploring = b.let(explores(b), "is_exploring")
            b.do(Op.RESTORE)
            way = b.let(select(is_exploring, by_dice(b, get(stepping.ACTIONS).length), best), "way")
            judging.answer(b, way, own)
            row = {Part.SEAT: seat, Part.IS_GREEDY: select(way.same(best), 1, 0)}
            row[Part.SIGHT], row[Part.SCORE] = length, score = b.let(0, "length"), b.let(0, "score")
            row[Part.IS_BEFORE_CHANCE] = select(get(stepping.MOVER).same(CHANCE), 1, 0)
            with b.when(
                ~get(stepping.MOVER).same(OVER) & (mix(own, 3) % WHOLE_REWARD < recall(Room.KEEPS))
            ):
                b.assign(score, judging.score(b))
                sights = b.call(judging.observe, seat)
                b.assign(length, sights.length)
                b.give_if(recall(_SIGHTS_USED) + length > _SIGHTS, False)
                start = b.let(recall(_SIGHTS_USED) + Room.SIGHTS.value, "start")
                with b.counting(length) as place:
                    remember(b, start + place, sights.item(place))
            b.give_if(recall(_ROWS_USED) > _ROWS, False)
            increase(b, _SIGHTS_USED, length)
            _write_row(b, dict(row), Room.BEST)
            judging.throw(b, b.let(mix(own, 2)))
        b.call(judging.parts.outcome)
        _write_row(b, {}, Room.VALUES)
        return True


def _write_row(b: Builder, row: dict[Part, Operand], values: Room) -> None:
    start, seats = b.let(recall(_ROWS_USED) + Room.DECISIONS.value), get(layout.ALL_SEATS).length
    row[Part.GAME] = recall(Counter.TRIED)
    for part in [*Part][:-1]:
        remember(b, start + part.value, row.get(part, 0))
    with b.counting(seats) as place:
        remember(b, start + place + Part.VALUES.value, value_to(place + 1, values))
    increase(b, _ROWS_USED, seats + Part.VALUES.value)
