"""The policy VM as machine code. It is compiled once, and each thread has a memory of its own."""

from __future__ import annotations

from moviesdsl.engine.backends.wasm.addresses import MEMORY, SLOT
from moviesdsl.engine.backends.wasm.assembly import Assembly
from moviesdsl.engine.backends.wasm.image import PositionImage
from moviesdsl.engine.backends.wasm.instance import Instance, WasmModule
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.module import MEMORY_SLOTS, Module


class NativePolicyVm:
    def __init__(self, module: Module, names: list[str], run: Function) -> None:
        assembly = Assembly(module, len(names), [run])
        self.strategy_numbers = module.strategy_numbers
        self._compiled = WasmModule(assembly, f'(export "run" (func {assembly.names[run]}))')
        self._position = PositionImage(assembly.constants, assembly.empty_table)
        self._position.set(layout.PLAYER_NAME, names)

    def start(self) -> tuple[Instance, memoryview]:
        """Gives an instance, and the memory of `core/policy_vm.py`. Raises DoesNotFit."""
        instance = self._compiled.start()
        instance.save(self._position)
        return instance, instance.memory[MEMORY : MEMORY + SLOT * MEMORY_SLOTS]
