"""Steps a game in Python, where a state is a table."""

from __future__ import annotations

from moviesdsl.common import limits
from moviesdsl.engine.core.form import Function
from moviesdsl.engine.core.types import Field
from moviesdsl.engine.machine.copying import copy_table
from moviesdsl.engine.machine.faults import explaining
from moviesdsl.engine.machine.positions import Call
from moviesdsl.engine.machine.program import Program
from moviesdsl.engine.machine.state import Table, too_deep


class PythonStepper:
    def __init__(
        self, program: Program, names: list[str], entries: list[Function], fields: list[Field]
    ) -> None:
        """`fields` are those that stepping adds to the table."""
        self._program, self._names, self._entries = program, names, entries
        self._added = frozenset(field.attribute for field in fields)

    def new(self) -> Table:
        table: Table = self._program.runnable.new_table(self._names)
        table.program = self._program
        return table

    def copy(self, state: Table) -> Table:
        return copy_table(state, self._added.intersection(vars(state)))

    def run(self, state: Table, call: Call) -> tuple[Table, list[int]]:
        entry, *arguments = call
        state.steps, state.depth = limits.STEPS_PER_TURN, 0
        with explaining(self._program):
            try:
                return state, self._program.runnable.code(self._entries[entry])(state, *arguments)
            except RecursionError as problem:
                raise too_deep(problem) from None
