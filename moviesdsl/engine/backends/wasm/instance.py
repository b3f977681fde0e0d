"""A module compiled and running in wasmtime. This is the only file that uses it."""

from __future__ import annotations

import ctypes
from contextlib import suppress
from functools import cache
from itertools import accumulate
from struct import pack, unpack_from
from threading import Event, Thread

import wasmtime

from moviesdsl.common.diagnostics import tidy
from moviesdsl.engine.backends.wasm.addresses import SLOT, STOP, TEXT_HEADER
from moviesdsl.engine.backends.wasm.assembly import Assembly
from moviesdsl.engine.backends.wasm.image import PositionImage, text_bytes
from moviesdsl.engine.machine import primitives
from moviesdsl.engine.machine.faults import DoesNotFit

_TOO_BIG = ("too many", "too large", "exceed")  # in the words of its own limits


@cache
def _engine(is_roomy: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # a fork would wait for ever for its parent's threads
    if not is_roomy:  # reserving 4 GB of addresses is what makes checking each access needless
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_guard_size = 2**16
    return wasmtime.Engine(config)


def _has_room() -> bool:
    with suppress(ImportError):
        import resource

        return resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY
    return True


class WasmModule:
    def __init__(self, assembly: Assembly, entry: str) -> None:
        """Compiles it. Raises DoesNotFit."""
        self.assembly, self._binary = assembly, bytes(wasmtime.wat2wasm(assembly.text(entry)))
        self._compile(_has_room())

    def _compile(self, is_roomy: bool) -> None:
        self.is_roomy, self.engine = is_roomy, _engine(is_roomy)
        try:
            self.module = wasmtime.Module(self.engine, self._binary)
        except wasmtime.WasmtimeError as problem:
            if not any(words in str(problem) for words in _TOO_BIG):
                raise  # a bug of ours
            raise DoesNotFit from None

    def start(self) -> Instance:
        """Makes an instance. Raises DoesNotFit if there is no memory for it."""
        with suppress(wasmtime.WasmtimeError):
            return Instance(self)
        if not self.is_roomy:
            raise DoesNotFit
        self._compile(is_roomy=False)
        return self.start()


class Instance:
    def __init__(self, compiled: WasmModule) -> None:
        self.assembly, self.at = compiled.assembly, compiled.assembly.at
        self._store, self._constants_written = wasmtime.Store(compiled.engine), 0
        i32, i64, host = wasmtime.ValType.i32, wasmtime.ValType.i64, _Host()
        of_text = wasmtime.FuncType([i32(), i32(), i32()], [i32()])
        of_numbers = wasmtime.FuncType([i64(), i64()], [i64()])
        imports = [
            wasmtime.Func(self._store, of_text, host.words),
            wasmtime.Func(self._store, of_text, host.tidy),
            wasmtime.Func(self._store, of_numbers, primitives.power),
        ]
        exports = wasmtime.Instance(self._store, compiled.module, imports).exports(self._store)
        memory, run = exports["memory"], exports["run"]
        assert isinstance(memory, wasmtime.Memory) and isinstance(run, wasmtime.Func)
        # It never grows, so it never moves.
        address = ctypes.addressof(memory.data_ptr(self._store).contents)
        raw = (ctypes.c_ubyte * memory.data_len(self._store)).from_address(address)
        self.memory = host.memory = memoryview(raw).cast("B")
        self._run = run

    def close(self) -> None:
        """Gives its memory back at once. It must not be used again."""
        self.memory.release()
        self._store.close()

    def write(self, address: int, data: bytes | bytearray) -> None:
        self.memory[address : address + len(data)] = data

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.memory[address : address + size])

    def numbers(self, address: int, count: int, apart: int = 1) -> list[int]:
        return self.memory[address : address + SLOT * count * apart].cast("q")[::apart].tolist()

    def text_at(self, address: int) -> str:
        return _text_at(self.memory, address)

    def save(self, position: PositionImage) -> None:
        """Writes the position that each game or playout starts from."""
        self.save_bytes(position.table.bytes, position.heap.bytes)

    def save_bytes(self, table: bytes | bytearray, heap: bytes | bytearray) -> None:
        constants = self.assembly.constants
        if more := constants.bytes[self._constants_written :]:
            self.write(constants.start + self._constants_written, more)
            self._constants_written += len(more)
        self.write(self.at.saved_position, table)
        self.write(self.at.saved_heap, pack("<i12x", len(heap)) + heap)

    def call(self) -> bool:
        """As `run`, for what is over too soon to need a thread."""
        self.memory[STOP] = 0
        try:
            self._run(self._store)
        except wasmtime.Trap:
            return False
        return True

    def run(self, *arguments: int, stop: Event | None = None) -> bool:
        """False if it trapped. It has a thread, since Python hears Ctrl-C only between calls.

        Only the main thread hears it at all, so any other gives a `stop`, which makes it trap.
        """
        raised: list[BaseException] = []

        def call() -> None:
            try:
                self._run(self._store, *arguments)
            except BaseException as problem:
                raised.append(problem)

        self.memory[STOP] = 0
        thread = Thread(target=call, daemon=True)
        try:
            thread.start()
            while thread.is_alive() and not (stop and stop.is_set()):
                thread.join(0.2)  # on Windows, a wait with no end cannot be interrupted
        finally:
            self.memory[STOP] = 1
            if thread.ident is not None:
                thread.join()
        if raised and not isinstance(raised[0], wasmtime.Trap):
            raise raised[0]
        return not raised


def _text_at(memory: memoryview, address: int) -> str:
    (size,), start = unpack_from("<i", memory, address + 4), address + TEXT_HEADER
    return str(memory[start : start + size], "utf-8", "surrogatepass")


class _Host:
    """What needs Unicode's tables. Each writes at the heap's top, and gives the bytes it took."""

    memory: memoryview

    def _put(self, data: bytes, top: int, end: int) -> int:
        if top + len(data) <= end:  # or else the allocation that follows traps
            self.memory[top : top + len(data)] = data
        return len(data)

    def tidy(self, text: int, top: int, end: int) -> int:
        return self._put(text_bytes(tidy(_text_at(self.memory, text))), top, end)

    def words(self, text: int, top: int, end: int) -> int:
        pieces = [text_bytes(word) for word in primitives.words(_text_at(self.memory, text))]
        starts = accumulate(map(len, pieces), initial=top + SLOT * (1 + len(pieces)))
        listed = pack(f"<2i{len(pieces)}q", len(pieces), len(pieces), *[*starts][:-1])
        return self._put(listed + b"".join(pieces), top, end)
