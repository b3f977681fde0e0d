"""Whole batches of games as machine code. Each figure of their results comes back as a column."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import cache
from operator import add
from threading import Event
from typing import Any

from moviesdsl.common import limits
from moviesdsl.engine.backends.wasm import addresses, twister
from moviesdsl.engine.backends.wasm.addresses import SLOT, wasm_type
from moviesdsl.engine.backends.wasm.assembly import Assembly
from moviesdsl.engine.backends.wasm.image import PositionImage
from moviesdsl.engine.backends.wasm.instance import Instance, WasmModule
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import MEMORY_SLOTS, SHAPE_FIGURES, EntryPoints, Formula, Module
from moviesdsl.engine.core.operations import Op
from moviesdsl.engine.core.types import BOOL, Field
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.outcomes import Outcomes, is_summed
from moviesdsl.engine.machine.primitives import FIRST_DIGEST

_DONE, _ROWS = (
    addresses.MEMORY,
    addresses.MEMORY + SLOT,
)  # how many games a call has finished, and a row for each
_FIRST_FIGURES = 6  # before the scores: the ending, turns, rounds, opener, winners and digest
_TEXTS_AFTER = 2**20  # tracked texts are kept beyond the saved heap, which is only the names
Prepare = Callable[[list[Function]], list[Function]]


class NativeBatches:
    def __init__(
        self,
        module: Module,
        seats: dict[str, int],
        tracked: list[Formula | None],
        prepare: Prepare,
        shape: Function | None = None,
    ) -> None:
        """`seats` has each one's strategy. `prepare` puts functions through the passes."""
        self._tracked, formulas = tracked, [each for each in tracked if each]
        wanted = [*module.entry_points, *(each.function for each in formulas)]
        wanted += [module.showing(each.kind) for each in formulas if not is_summed(each.kind)]
        wanted += [shape] if shape else []
        ready = prepare(wanted)
        assembly = Assembly(module, len(seats), ready)
        self._names = {one: assembly.names[other] for one, other in zip(wanted, ready, strict=True)}
        self._module, self._at = module, assembly.at
        self._shape, self._shape_at = shape, _FIRST_FIGURES + len(seats) + 2 * len(tracked)
        self._width = self._shape_at + SHAPE_FIGURES * bool(shape)
        has_dice = not assembly.uses.isdisjoint({Op.THROW, Op.PICK})
        streams = twister.BOTH_STREAMS if has_dice else ("luck",)
        entry = self._entry(module.entry_points, twister.SEEDED_TOGETHER // len(streams))
        self._compiled = WasmModule(assembly, twister.twister(streams) + entry)
        self._seat_names, self._strategies = list(seats), list(seats.values())
        self._winners = cache(lambda bits: tuple(n for n in range(len(seats)) if bits >> n + 1 & 1))
        self._stop: Event | None = None
        self._seat(self._strategies)

    def _seat(self, strategies: Sequence[int]) -> None:
        assembly = self._compiled.assembly
        self._position = PositionImage(assembly.constants, assembly.empty_table)
        self._position.set(layout.PLAYER_NAME, self._seat_names)
        self._position.set(layout.STRATEGY, list(strategies))
        self._instance: Instance | None = None

    def reseated(self, strategies: Sequence[int], stop: Event) -> NativeBatches:
        other = copy(self)
        other._stop = stop
        other._seat([*strategies, *self._strategies[len(strategies) :]])  # the house keeps its own
        return other

    def play(self, seeds: range, max_turns: int, outcomes: Outcomes, counts: list[int]) -> int:
        assert seeds[0] >= 0 and seeds.step == 1
        if self._instance is None:
            try:
                self._instance = self._compiled.start()
            except DoesNotFit:
                return 0
            self._instance.save(self._position)
            self._instance.write(addresses.FIRST_STATE, twister.first_state())
        instance, at = self._instance, self._at
        count = min(len(seeds), (MEMORY_SLOTS - 1) // self._width)
        instance.write(at.counts, bytes(at.count_bytes))
        is_whole = instance.run(seeds[0], count, min(max_turns, limits.NUMBER), stop=self._stop)
        more = instance.numbers(at.counts if is_whole else at.counts_before, len(counts))
        counts[:] = map(add, counts, more)
        done = self._read(instance, seeds, outcomes)
        if not self._compiled.is_roomy:  # a sweep has one of these for each value
            instance.close()
            self._instance = None
        return done

    def _read(self, instance: Instance, seeds: range, outcomes: Outcomes) -> int:
        at, width, text_at = self._at, self._width, cache(instance.text_at)
        (done,) = instance.numbers(_DONE, 1)
        columns = [instance.numbers(_ROWS + SLOT * n, done, width) for n in range(width)]
        endings, turns, rounds, openers, winners, digests, *rest = columns[: self._shape_at]
        tracked = zip(self._tracked, rest[at.seats :: 2], rest[at.seats + 1 :: 2], strict=True)
        outcomes.extend(
            Outcomes(
                list(seeds[:done]),
                _each_of(text_at, endings),
                turns,
                rounds,
                openers,
                _each_of(self._winners, winners),
                rest[: at.seats],
                [_column(*each, text_at) for each in tracked],
                columns[self._shape_at :],
                digests,
            )
        )
        return done

    # ---- The code round the games

    def _get(self, field: Field, holder: str = "") -> str:
        holder = holder or f"(i32.const {self._at.table})"
        return f"({wasm_type(field.type)}.load offset={self._at.offsets[field]} {holder})"

    def _aside(self, function: Function, *arguments: str) -> str:
        fresh = f"(global.set $steps (i64.const {limits.STEPS_PER_TURN}))"
        return f"(call {self._names[function]} {' '.join(arguments)} {fresh})"

    def _track(self, place: int, formula: Formula) -> str:
        value, one = self._aside(formula.function), "(i64.const 1)"
        if formula.kind.exact:
            pair = (
                f"(i64.load offset=8 (local.tee $at {value}))",
                "(i64.load offset=16 (local.get $at))",
            )
        elif not is_summed(formula.kind):
            text = self._aside(self._module.showing(formula.kind), value)
            pair = f"(i64.extend_i32_u (call $keep_text {text}))", one
        else:
            pair = f"(i64.extend_i32_u {value})" if formula.function.gives == BOOL else value, one
        first = _FIRST_FIGURES + self._at.seats + 2 * place
        return " ".join(_put(first + half, code) for half, code in enumerate(pair))

    def _listed(self, function: Function, first: int, count: int) -> str:
        items = (f"(i64.load offset={SLOT * (n + 1)} (local.get $at))" for n in range(count))
        stores = (_put(figure, item) for figure, item in enumerate(items, first))
        return f"(local.set $at {self._aside(function)}) {' '.join(stores)}"

    def _results(self, entry_points: EntryPoints) -> str:
        at, get = self._at, self._get
        untracked = range(_FIRST_FIGURES + at.seats, self._shape_at)
        opener = f"(i64.sub {get(layout.SEAT, get(layout.OPENER))} (i64.const 1))"
        return f"""(func $write_results (param $row i32) (local $at i32) (local $winners i64)
          {_put(0, f"(i64.extend_i32_u {get(layout.ENDING)})")}
          {_put(1, f"(i64.sub {get(layout.TURN)} (i64.const 1))")}
          {_put(2, get(layout.ROUND_STARTED))}
          {_put(3, f"(select {opener} (i64.const 0) {get(layout.OPENER)})")}
          {_put(5, "(global.get $digest)")}
          {self._listed(entry_points.scores, _FIRST_FIGURES, at.seats)}
          {self._listed(self._shape, self._shape_at, SHAPE_FIGURES) if self._shape else ""}
          {" ".join(_put(figure, "(i64.const 0)") for figure in (4, *untracked))}
          (if (i32.eqz (i32.load {get(layout.ENDING)})) (then (return)))
          (local.set $at (i32.shl (i32.load {get(layout.WINNERS)}) (i32.const 3)))
          (loop $more
            (local.set $winners (i64.or (local.get $winners)
              {get(layout.BIT, f"(i32.load (i32.add {get(layout.WINNERS)} (local.get $at)))")}))
            (br_if $more (local.tee $at (i32.sub (local.get $at) (i32.const 8)))))
          {_put(4, "(local.get $winners)")}
          {" ".join(self._track(n, each) for n, each in enumerate(self._tracked) if each)})"""

    def _entry(self, entry_points: EntryPoints, together: int) -> str:
        """`together` is how many games are seeded at once."""
        at, names = self._at, self._names
        return f"""{self._results(entry_points)}
        (global $texts (mut i32) (i32.const 0))
        (global $digest (mut i64) (i64.const 0))
        (func $keep_text (param $text i32) (result i32) (local $at i32) (local $bytes i32)
          (local.set $bytes (i32.add (i32.load offset=4 (local.get $text)) (i32.const 16)))
          (global.set $texts (i32.add (local.tee $at (global.get $texts)) (local.get $bytes)))
          (if (i32.gt_u (global.get $texts) (i32.const {at.saved_heap + addresses.HEAP_BYTES}))
            (then unreachable))
          (call $copy (local.get $at) (local.get $text) (local.get $bytes)) (local.get $at))
        (func (export "run") (param $seed i64) (param $count i32) (param $turns i64)
          (local $game i32) (local $place i32)
          (i64.store (i32.const {_DONE}) (i64.const 0))
          (global.set $texts (i32.const {at.saved_heap + _TEXTS_AFTER}))
          (loop $more
            (if (i32.eqz (local.tee $place (i32.and (local.get $game) (i32.const {together - 1}))))
              (then (call $seed_streams
                (i64.add (local.get $seed) (i64.extend_i32_u (local.get $game))))))
            (call $start_streams (local.get $place))
            ;; A game that traps is played again in Python, and must not be counted twice.
            (call $copy (i32.const {at.counts_before}) (i32.const {at.counts})
              (i32.const {at.count_bytes}))
            (call $restore) (global.set $digest (i64.const {FIRST_DIGEST}))
            (call {names[entry_points.lay_table]}) (call {names[entry_points.set_up]})
            (call {names[entry_points.play_turns]} (local.get $turns))
            (call $write_results (i32.mul (local.get $game) (i32.const {SLOT * self._width})))
            (i32.store (i32.const {_DONE})
              (local.tee $game (i32.add (local.get $game) (i32.const 1))))
            (br_if $more (i32.lt_u (local.get $game) (local.get $count)))))"""


def _column(
    formula: Formula | None, firsts: list[int], seconds: list[int], text_at: Callable[[int], str]
) -> list[Any]:
    """The second number is 0 for a game that is unfinished, or else any denominator."""
    pairs = zip(firsts, seconds, strict=True)
    if formula is None or formula.kind.exact:
        return [Fraction(top, over) if over else None for top, over in pairs]
    read: Callable[[int], Any] = text_at
    if is_summed(formula.kind):
        read = bool if formula.function.gives == BOOL else int
    return [read(number) if is_finished else None for number, is_finished in pairs]


def _each_of(read: Callable[[int], Any], column: list[int]) -> list[Any]:
    """Reads each different number once."""
    return [*map({number: read(number) for number in set(column)}.__getitem__, column)]


def _put(figure: int, code: str) -> str:
    return f"(i64.store offset={_ROWS + SLOT * figure} (local.get $row) {code})"
