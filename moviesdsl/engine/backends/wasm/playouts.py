"""Playouts as machine code."""

from __future__ import annotations

from copy import copy
from struct import pack
from typing import Any

from moviesdsl.engine.backends.wasm.addresses import MEMORY, SLOT
from moviesdsl.engine.backends.wasm.assembly import Assembly
from moviesdsl.engine.backends.wasm.image import PositionImage
from moviesdsl.engine.backends.wasm.instance import WasmModule
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import Memory, Module
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.state import Table


class NativePlayouts:
    speed = 100

    def __init__(self, module: Module, seats: int, entry: Function) -> None:
        self._assembly = assembly = Assembly(module, seats, [entry])
        self._compiled = WasmModule(assembly, f'(export "run" (func {assembly.names[entry]}))')
        self._instance = self._compiled.start()

    def twin(self) -> NativePlayouts:
        twin = copy(self)
        twin._instance = self._compiled.start()
        return twin

    def load(self, start: Table, fields: dict[Field, Any]) -> None:
        position = PositionImage(self._assembly.constants, self._assembly.empty_table)
        position.take(start)
        for field, value in fields.items():
            position.set(field, [value])
        self._instance.save(position)
        used = max(Memory.TREE, *self.recall(Memory.NODES, 1))
        self._instance.write(MEMORY, bytes(SLOT * used))

    def run(self, *arguments: int) -> bool:
        return self._instance.run(*arguments)

    def recall(self, first: int, count: int) -> list[int]:
        return self._instance.numbers(MEMORY + SLOT * first, count)

    def remember(self, first: int, numbers: list[int]) -> None:
        self._instance.write(MEMORY + SLOT * first, pack(f"<{len(numbers)}q", *numbers))
