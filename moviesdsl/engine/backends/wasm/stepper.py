"""Steps a game as machine code, where a state is the bytes of the table and of the heap."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from struct import error, pack
from threading import Event, Lock
from typing import NamedTuple

from moviesdsl.engine.backends.wasm.addresses import MEMORY, SLOT
from moviesdsl.engine.backends.wasm.assembly import Assembly
from moviesdsl.engine.backends.wasm.image import PositionImage
from moviesdsl.engine.backends.wasm.instance import Instance, WasmModule
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import Module
from moviesdsl.engine.core.stepping import Entry, Memory
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.game import Stopped
from moviesdsl.engine.machine.positions import Call
from moviesdsl.engine.machine.state import Table

# An entry and its arguments go through memory, which is quicker than as parameters.
_COUNTERS, _CALL = (MEMORY + SLOT * place for place in (Memory.COUNTERS, Memory.CALL))
_HEAP_USED, _LENGTH, _FOUND = (_CALL + SLOT * place for place in range(1, 4))
_ROOM = Memory.SIZE - Memory.SCRIPT
_LAST_MOVE, _FIRST_SAMPLE, _LAST_SAMPLE = Entry.RERUN.value, Entry.RERUN.value, Entry.ROLL_OUT.value
_LONG = (Entry.SEARCH, Entry.SAMPLE, Entry.SELF_PLAY, Entry.ROLL_OUT)


class _State(NamedTuple):
    table: bytes
    heap: bytes


class NativeStepper:
    """Any number of threads may use it at once."""

    speed = 100

    def __init__(
        self, module: Module, names: list[str], entries: dict[Entry, Function], more: str = ""
    ) -> None:
        """`more` is code that they call. Raises DoesNotFit."""
        self._assembly = assembly = Assembly(module, len(names), [*entries.values()])
        self._compiled = WasmModule(assembly, _entry(assembly, entries) + more)
        self._free, self._names, self._loading = [self._compiled.start()], names, Lock()

    def new(self, table: Table | None = None) -> _State:
        with self._loading:  # it may add to the constants
            image = PositionImage(self._assembly.constants, self._assembly.empty_table)
            if table:
                image.take(table)
            image.set(layout.PLAYER_NAME, self._names)
        return _State(bytes(image.table.bytes), bytes(image.heap.bytes))

    def copy(self, state: _State) -> _State:
        return state

    def run(self, state: _State, call: Call, stop: Event | None = None) -> tuple[_State, list[int]]:
        with self._borrowed() as instance:
            return self._run(instance, state, call, stop)

    @contextmanager
    def _borrowed(self) -> Iterator[Instance]:
        try:
            instance = self._free.pop()
        except IndexError:
            instance = self._compiled.start()
        try:
            yield instance
        finally:
            self._free.append(instance)

    def _run(
        self, instance: Instance, state: _State, call: Call, stop: Event | None
    ) -> tuple[_State, list[int]]:
        entry, at = call[0], instance.at
        if len(call) > _ROOM:
            raise DoesNotFit
        instance.save_bytes(*state)
        try:
            instance.write(_COUNTERS, pack(f"<{_CALL - _COUNTERS}x{len(call)}q", *call))
        except error:  # a number is too large
            raise DoesNotFit from None
        while not (instance.run(stop=stop) if entry in _LONG else instance.call()):
            if stop and stop.is_set():
                raise Stopped
            if not _FIRST_SAMPLE <= instance.numbers(_CALL, 1)[0] <= _LAST_SAMPLE:
                raise DoesNotFit
        used, length = instance.numbers(_HEAP_USED, 2)
        if length < 0:
            raise DoesNotFit
        if entry <= _LAST_MOVE:
            state = _State(instance.read(at.table, at.position_bytes), instance.read(at.heap, used))
        return state, instance.numbers(_FOUND, length)


def _entry(assembly: Assembly, entries: dict[Entry, Function]) -> str:
    """A state is saved with nothing but what it holds, and from the heap that it is restored to."""
    at = assembly.at

    def given(place: int) -> str:
        return f"(i64.load (i32.const {_CALL + SLOT * place}))"

    calls = (
        f"""(if (i64.eq {given(0)} (i64.const {entry.value})) (then (local.set $found
          (call {assembly.names[function]}
            {" ".join(given(place + 1) for place in range(len(function.parameters)))}))))"""
        for entry, function in entries.items()
    )
    return f"""(func (export "run") (local $found i32) (local $length i32)
      (call $restore) {" ".join(calls)}
      (i64.store (i32.const {_LENGTH}) (i64.const -1))
      (local.set $length (i32.load (local.get $found)))
      (if (i32.gt_u (local.get $length) (i32.const {_ROOM})) (then (return)))
      (call $copy (i32.const {_FOUND}) (i32.add (local.get $found) (i32.const {SLOT}))
        (i32.mul (local.get $length) (i32.const {SLOT})))
      (if (i64.le_u {given(0)} (i64.const {_LAST_MOVE})) (then
        ;; A trap from here on must not have the call made again, now that it is written over.
        (i64.store (i32.const {_CALL}) (i64.const -1))
        (call $collect)
        (if (i32.ge_u (global.get $top) (i32.const {at.other_heap})) (then (call $collect)))
        (i64.store (i32.const {_HEAP_USED})
          (i64.extend_i32_u (i32.sub (global.get $top) (i32.const {at.heap}))))))
      (i64.store (i32.const {_LENGTH}) (i64.extend_i32_u (local.get $length))))"""
