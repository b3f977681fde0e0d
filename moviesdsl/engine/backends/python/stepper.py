"""Steps a game in Python, where a state is a table."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from threading import Event

from moviesdsl.common import limits
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.stepping import Entry, Memory
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.copying import copy_position, copy_table
from moviesdsl.engine.machine.faults import Fault, explaining
from moviesdsl.engine.machine.game import Stopped
from moviesdsl.engine.machine.positions import Call
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Table, too_deep


class PythonStepper:
    speed = 1

    def __init__(
        self,
        program: Program,
        names: list[str],
        entries: dict[Entry, Function],
        fields: list[Field],
    ) -> None:
        """`fields` are those that stepping adds to the table."""
        self._program, self._names, self._entries = program, names, entries
        self._added = frozenset(field.attribute for field in fields)

    def new(self, table: Table | None = None) -> Table:
        table = copy_table(table) if table else self._program.runnable.new_table(self._names)
        table.program = self._program
        return table

    def copy(self, state: Table) -> Table:
        return copy_table(state, self._added.intersection(vars(state)))

    def run(self, state: Table, call: Call, stop: Event | None = None) -> tuple[Table, list[int]]:
        function = self._entries[entry := Entry(call[0])]
        code = self._program.runnable.code(function)
        arguments = call[1 : 1 + len(function.parameters)]
        if entry.samples:
            table = self._for_samples(state, call, stop)
            while True:
                with suppress(Fault, RecursionError):
                    return table if entry.moves else state, code(table, *arguments)
        state.steps, state.depth = limits.STEPS_PER_TURN, 0
        with explaining(self._program):
            try:
                return state, code(state, *arguments)
            except RecursionError as problem:
                raise too_deep(problem) from None

    def _for_samples(self, state: Table, call: Call, stop: Event | None) -> Table:
        """Makes a table that has a memory, and that a RESTORE takes back to this state."""
        table, added = copy_table(state), self._added.intersection(vars(state))

        def restore() -> None:
            if stop and stop.is_set():
                raise Stopped
            vars(table).clear()
            vars(table).update(bare)
            copy_position(state, table, added)

        memory = defaultdict(int, enumerate(call, Memory.CALL))
        bare = vars(table) | {"memory": memory, "restore": restore}
        restore()
        return table
