"""Lists positions as machine code, in a memory that is as large as they need."""

from __future__ import annotations

from struct import pack

from moviesdsl.engine.backends.wasm.addresses import MEMORY, SLOT
from moviesdsl.engine.backends.wasm.assembly import Assembly
from moviesdsl.engine.backends.wasm.image import PositionImage
from moviesdsl.engine.backends.wasm.instance import WasmModule
from moviesdsl.engine.core import layout
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.graph import FIRST_PLACE, Cell, Room, Routine
from moviesdsl.engine.core.module import Module
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.faults import DoesNotFit
from moviesdsl.engine.machine.state import Table

_CALL = MEMORY + SLOT * Cell.CALL
_PAGE = 2**16


class NativeWorkspace:
    speed = 100

    def __init__(
        self,
        module: Module,
        routines: dict[Routine, Function],
        room: Room,
        root: Table,
        fields: list[Field],
    ) -> None:
        """`fields` are those that stopping adds to the table. Raises DoesNotFit or MemoryError."""
        assembly = Assembly(module, len(root.seats), [*routines.values()])
        if assembly.at.pages * _PAGE > MEMORY + SLOT * FIRST_PLACE:
            raise DoesNotFit
        assembly.at.pages = (MEMORY + SLOT * room.end) // _PAGE + 1
        compiled = WasmModule(assembly, _entry(assembly, routines))
        try:
            self._instance = compiled.start()
        except DoesNotFit:
            raise MemoryError from None
        self.memory = self._instance.memory[MEMORY : MEMORY + SLOT * room.end]
        self._fields = fields
        self.load(root)

    def load(self, root: Table) -> None:
        assembly, fields = self._instance.assembly, self._fields
        image = PositionImage(assembly.constants, assembly.empty_table)
        image.take(root)
        image.set(layout.PLAYER_NAME, [player.name for player in root.seats])
        for field in fields:
            image.set(field, [getattr(root, field.attribute, field.type.blank)])
        self._instance.save(image)

    def run(self, routine: Routine, *arguments: int) -> bool:
        self._instance.write(_CALL, pack(f"<{1 + len(arguments)}q", routine, *arguments))
        is_short = routine <= Routine.REINDEX
        return self._instance.call() if is_short else self._instance.run()


def _entry(assembly: Assembly, routines: dict[Routine, Function]) -> str:
    def given(place: int) -> str:
        return f"(i64.load (i32.const {_CALL + SLOT * place}))"

    calls = (
        f"""(if (i64.eq {given(0)} (i64.const {routine.value})) (then
          (call {assembly.names[function]}
            {" ".join(given(place + 1) for place in range(len(function.parameters)))})))"""
        for routine, function in routines.items()
    )
    return f"""(func (export "run") {" ".join(calls)})"""
