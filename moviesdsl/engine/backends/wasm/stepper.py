"""Steps a game as machine code, where a state is the bytes of the table and of the heap."""

from __future__ import annotations

from struct import pack
from threading import Lock
from typing import NamedTuple

from moviesdsl.engine.backends.wasm.addresses import MEMORY, SLOT
from moviesdsl.engine.backends.wasm.assembly import Assembly
from moviesdsl.engine.backends.wasm.image import PositionImage
from moviesdsl.engine.backends.wasm.instance import WasmModule
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import Memory, Module
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.positions import Call, Entry

_CALL_SLOTS = 4  # an entry and its arguments go through memory, which is quicker than as parameters
_HEAP_USED, _LENGTH, _FOUND = (MEMORY + SLOT * (_CALL_SLOTS + place) for place in range(3))
_MOST_FOUND = Memory.SIZE - 16


class _State(NamedTuple):
    table: bytes
    heap: bytes


class NativeStepper:
    def __init__(self, module: Module, names: list[str], entries: list[Function]) -> None:
        """Raises DoesNotFit."""
        assembly = Assembly(module, len(names), entries)
        self._instance = WasmModule(assembly, _entry(assembly, entries)).start()
        self._at, self._lock = assembly.at, Lock()
        image = PositionImage(assembly.constants, assembly.empty_table)
        image.set(layout.PLAYER_NAME, names)
        self._instance.save(image)
        self._first = _State(bytes(image.table.bytes), bytes(image.heap.bytes))

    def new(self) -> _State:
        return self._first

    def copy(self, state: _State) -> _State:
        return state

    def run(self, state: _State, call: Call) -> tuple[_State, list[int]]:
        instance, at = self._instance, self._at
        with self._lock:
            instance.save_bytes(*state)
            instance.write(MEMORY, pack(f"<{len(call)}q", *call))
            if not instance.call():
                raise DoesNotFit
            used, length = instance.numbers(_HEAP_USED, 2)
            if call[0] <= Entry.ADVANCE:
                state = _State(
                    instance.read(at.table, at.position_bytes), instance.read(at.heap, used)
                )
            return state, instance.numbers(_FOUND, length)


def _entry(assembly: Assembly, entries: list[Function]) -> str:
    """A state is saved with nothing but what it holds, and from the heap that it is restored to."""
    at = assembly.at

    def given(place: int) -> str:
        return f"(i64.load (i32.const {MEMORY + SLOT * place}))"

    calls = (
        f"""(if (i64.eq {given(0)} (i64.const {number})) (then (local.set $found
          (call {assembly.names[entry]}
            {" ".join(given(place + 1) for place in range(len(entry.parameters)))}))))"""
        for number, entry in enumerate(entries)
    )
    return f"""(func (export "run") (local $found i32) (local $length i32)
      (call $restore) {" ".join(calls)}
      (local.set $length (i32.load (local.get $found)))
      (if (i32.gt_u (local.get $length) (i32.const {_MOST_FOUND})) (then unreachable))
      (i32.store (i32.const {_LENGTH}) (local.get $length))
      (call $copy (i32.const {_FOUND}) (i32.add (local.get $found) (i32.const {SLOT}))
        (i32.mul (local.get $length) (i32.const {SLOT})))
      (if (i64.gt_u {given(0)} (i64.const {Entry.ADVANCE.value})) (then (return)))
      (call $collect)
      (if (i32.ge_u (global.get $top) (i32.const {at.other_heap})) (then (call $collect)))
      (i32.store (i32.const {_HEAP_USED}) (i32.sub (global.get $top) (i32.const {at.heap}))))"""
