"""The places where a game that is stepped stops, and the entries that carry it on."""

from __future__ import annotations

from functools import partial

from moviesdsl.engine.core import layout, stepping
from moviesdsl.engine.core.form import (
    Const,
    Function,
    Local,
    Operand,
    Value,
    apply,
    blank,
    get,
    select,
)
from moviesdsl.engine.core.module import EntryPoints
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.stepping import BY_LUCK, CHANCE, OVER, WHIM, Entries
from moviesdsl.engine.core.types import INT, NONE, Field, Type, list_of, map_of
from moviesdsl.engine.lower import lists
from moviesdsl.engine.lower.builder import Builder, define
from moviesdsl.engine.lower.library import Library

NUMBERS = list_of(INT)
_WHIMS = 64
_LUCK_PER_WHIM = 2**53 // _WHIMS
# What is left of a turn's allowances has to outlast a stop, though it is no part of a key.
_ALLOWANCES = {
    field: Field(f"kept_{field.attribute}", INT)
    for field in (layout.STEPS, layout.QUESTIONS_LEFT, layout.DEPTH)
}
KEPT = [
    *(stepping.MOVER, stepping.ACTIONS, stepping.WEIGHTS),
    *(stepping.QUESTIONS_ASKED, stepping.IS_ROUGH, *_ALLOWANCES.values()),
]


class Stops:
    def __init__(self, library: Library, entry_points: EntryPoints) -> None:
        self._library, self._entry_points = library, entry_points
        self._chances: dict[Type, Function] = {}
        last_turn, given = Local("last_turn", INT), [Local("given", INT) for _ in range(3)]
        self.wait = define(library, "wait", [], INT, _wait)
        self.play = define(library, "play", [last_turn], NONE, self._play)
        self.pick = define(library, "pick", [Local("count", INT)], INT, self._pick)
        self.whim = define(library, "whim", [], INT, self._whim)
        self.count_question = define(library, "count question", [], INT, _count_question)
        self.entries = Entries(
            define(library, "start", [Local("last_turn", INT)], NUMBERS, self._start),
            define(library, "advance", given, NUMBERS, self._advance),
            define(library, "ranking", [], NUMBERS, _ranking),
            entry_points.scores,
        )

    def stop(
        self, b: Builder, mover: Operand, actions: Value, weights: Value | None = None
    ) -> Value:
        """Stops the game, and gives the action that it is carried on with."""
        b.set(stepping.MOVER, mover)
        b.set(stepping.ACTIONS, actions)
        b.set(stepping.WEIGHTS, weights or blank(NUMBERS))
        return b.call(self.wait)

    # ---- Chance

    def _by_chance(self, b: Builder, count: Value, places: Value, weights: Value) -> Value:
        place = self.stop(b, CHANCE, places, weights)
        return select(place.same(BY_LUCK), apply(Op.SCALE, get(stepping.LUCK), count), place)

    def _pick(self, b: Builder, count: Value) -> Value:
        places, weights = b.new_list(INT, count, "places"), b.new_list(INT, count, "weights")
        with b.counting(count) as place:
            b.push(places, place)
            b.push(weights, 1)
        return self._by_chance(b, count, places, weights)

    def chance(self, type: Type) -> Function:
        """Options that cannot be told apart are one outcome, which is the first of their places."""

        def write(b: Builder, options: Value) -> Value:
            if type.items.is_compound:
                return b.call(self.pick, options.length)
            firsts, copies = (lists.new_map(b, map_of(type.items, INT)) for _ in range(2))
            with b.counting(options.length) as place:
                option = b.let(options.item(place), "option")
                is_new = b.let(~apply(Op.HAS_KEY, firsts, option), "is_new")
                with b.when(is_new):
                    b.do(Op.PUT_ENTRY, firsts, option, place)
                so_far = select(is_new, 0, apply(Op.ENTRY, copies, option))
                b.do(Op.PUT_ENTRY, copies, option, so_far + 1)
            return self._by_chance(b, options.length, firsts.values(), copies.values())

        if type not in self._chances:
            options = [Local("options", type)]
            self._chances[type] = define(self._library, "chance", options, INT, write)
        return self._chances[type]

    def _whim(self, b: Builder) -> Value:
        numbers = partial(Const, type=NUMBERS)
        whim = self.stop(b, WHIM, numbers([*range(_WHIMS)]), numbers([1] * _WHIMS))
        luck = whim * _LUCK_PER_WHIM + _LUCK_PER_WHIM // 2
        return select(whim.same(BY_LUCK), get(stepping.LUCK), luck)

    # ---- The whole game

    def _play(self, b: Builder, last_turn: Value) -> None:
        b.call(self._entry_points.set_up)
        with b.when(get(layout.ENDING).length.same(0)):
            b.call(self._entry_points.play_turns, last_turn)
        b.set(stepping.MOVER, OVER)
        b.set(stepping.ACTIONS, blank(NUMBERS))
        b.set(stepping.WEIGHTS, blank(NUMBERS))

    def _start(self, b: Builder, last_turn: Value) -> Value:
        steps = b.let(get(layout.STEPS), "steps")
        b.call(self._entry_points.lay_table)
        b.set(layout.STEPS, steps)
        return self._carry_on(b, last_turn)

    def _advance(self, b: Builder, *given: Value) -> Value:
        for field, value in zip(
            (stepping.ACTION, stepping.LUCK, stepping.STRATEGY), given, strict=True
        ):
            b.set(field, value)
        for running, kept in _ALLOWANCES.items():
            b.set(running, get(kept))
        b.set(stepping.IS_RESUMING, True)
        return self._carry_on(b, blank(INT))

    def _carry_on(self, b: Builder, last_turn: Value) -> Value:
        b.set(stepping.IS_SUSPENDED, False)
        b.call(self.play, last_turn)
        for running, kept in _ALLOWANCES.items():
            b.set(kept, get(running))
        actions, is_rough = get(stepping.ACTIONS), select(get(stepping.IS_ROUGH), 1, 0)
        first = get(stepping.MOVER), get(stepping.QUESTIONS_ASKED), is_rough, actions.length
        return joined(apply(Op.LIST, *first, type=NUMBERS), joined(actions, get(stepping.WEIGHTS)))


def joined(items: Value, more: Value) -> Value:
    return apply(Op.CONCATENATE, items, more, type=items.type)


def _wait(b: Builder) -> Value:
    b.set(stepping.IS_SUSPENDED, ~get(stepping.IS_RESUMING))
    b.set(stepping.IS_RESUMING, False)
    return get(stepping.ACTION)


def _count_question(b: Builder) -> int:
    b.set(stepping.QUESTIONS_ASKED, get(stepping.QUESTIONS_ASKED) + 1)
    return 0


def _ranking(b: Builder) -> Value:
    return joined(apply(Op.LIST, get(layout.TURN) - 1, type=NUMBERS), get(layout.PLACES))
